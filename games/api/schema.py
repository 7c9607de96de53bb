"""Gives each operation of the OpenAPI schema its description and the error form."""

from inspect import getdoc
from typing import Any

from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers
from rest_framework.serializers import Serializer

from games.api.errors import Unavailable
from games.api.game_state import GameSerializer


class ErrorSerializer(Serializer[Any]):
    code = serializers.CharField(help_text="Stable, for programs.")
    detail = serializers.CharField(help_text="For people.")
    game = GameSerializer(required=False, help_text="The current game, with `stale`.")

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        # A serializer has `fields` of its own, so this one cannot be declared by name.
        by_field = serializers.DictField(required=False, help_text="Messages, with `invalid`.")
        return {**super().get_fields(), "fields": by_field}


class Schema(AutoSchema):
    def get_description(self) -> str:  # type: ignore[override]
        """Only a handler's docstring is for the API's users. A class's is a note on the code."""
        return getdoc(getattr(self.view, self.method.lower())) or ""

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer, "response").ref
            outage = {"code": Unavailable.code, "detail": Unavailable.detail}
            operation["responses"] |= {
                "4XX": {
                    "description": "Refused. Nothing has changed.",
                    "content": {"application/json": {"schema": error}},
                },
                "503": {
                    "description": "Try again after `Retry-After`.",
                    "content": {"application/json": {"schema": error, "example": outage}},
                },
            }
        return operation
