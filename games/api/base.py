"""What every view of the API needs from Django REST framework, made strict."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.permissions import AllowAny
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from plumbing.titles import MAX_TITLE, clean_title


class PublicView(APIView):
    # Needs no log-in. Not a docstring, which the schema would repeat for every route.
    permission_classes = [AllowAny]


class TextField(serializers.CharField):
    """DRF's field would take the number 5 for the text "5"."""

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class WholeNumberField(serializers.IntegerField):
    """A JSON integer. DRF's own field would also take "3" and 3.0."""

    def to_internal_value(self, data: object) -> int:
        if type(data) is not int:
            self.fail("invalid")
        return data


class SwitchField(serializers.BooleanField):
    """A JSON boolean. DRF's own field would also take "yes" and 1."""

    def to_internal_value(self, data: object) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class SenderSerializer(Serializer[Any]):
    player = TextField(
        required=False, allow_blank=True, help_text="For a browser: its `player` cookie."
    )


def validated(
    serializer_class: type[Serializer[Any]],
    data: Mapping[str, Any],
    *,
    partial: bool = False,
) -> dict[str, Any]:
    return checked_by(serializer_class(data=data, partial=partial), data)


def checked_by(serializer: Serializer[Any], data: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return dict(serializer.run_validation(data))
    except RecursionError:
        # Quoting a value in a message goes deeper than parsing it did.
        raise ParseError("The body is nested too deep.", "malformed_json") from None


class TitleField(TextField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"help_text": f"Up to {MAX_TITLE} characters.", **options})

    def to_internal_value(self, data: Any) -> str:
        return clean_title(super().to_internal_value(data))
