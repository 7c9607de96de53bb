"""What every view of the API needs from Django REST framework, made strict."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.views import APIView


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


def validated(
    serializer_class: type[serializers.Serializer[Any]],
    data: Mapping[str, Any],
    *,
    partial: bool = False,
) -> dict[str, Any]:
    serializer = serializer_class(data=data, partial=partial)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
