"""What the API's views need from a request."""

from collections.abc import Mapping
from typing import Any

from rest_framework.request import Request
from rest_framework.serializers import Serializer
from rest_framework.utils.urls import replace_query_param

from accounts import links


def validated(serializer_class: type[Serializer[Any]], data: Mapping[str, Any]) -> dict[str, Any]:
    serializer = serializer_class(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def next_link(request: Request, parameter: str, value: int) -> str:
    """This request's address, as players reach it, with one parameter changed."""
    return replace_query_param(links.public(request, request.get_full_path()), parameter, value)
