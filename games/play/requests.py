"""What the API's views need from a request."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts import links
from accounts.models import User

MAX_PAGE = 1_000_000


class PublicView(APIView):
    """Needs no log-in. Where a row is private, `access` decides who gets it."""

    permission_classes = [AllowAny]


class PageQuerySerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=MAX_PAGE, default=1)


class Slice(NamedTuple):
    rows: list[Any]
    number: int
    has_next: bool

    @classmethod
    def of(cls, rows: QuerySet[Any, Any] | Sequence[Any], number: int, size: int) -> "Slice":
        """One page. Reading a row more than it holds spares a count of the whole list."""
        found = list(rows[(number - 1) * size : number * size + 1])
        return cls(found[:size], number, has_next=len(found) > size)

    def next_link(self, request: Request) -> str | None:
        return next_link(request, "page", self.number + 1) if self.has_next else None


def validated(
    serializer_class: type[serializers.Serializer[Any]], data: Mapping[str, Any]
) -> dict[str, Any]:
    serializer = serializer_class(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def page_number(request: Request) -> int:
    return int(validated(PageQuerySerializer, request.query_params)["page"])


def next_link(request: Request, parameter: str, value: int) -> str:
    """This request's address, as players reach it, with one parameter changed."""
    return replace_query_param(links.public(request, request.get_full_path()), parameter, value)


def account_or_none(request: Request) -> User | None:
    return request.user if request.user.is_authenticated else None


def account(request: Request) -> User:
    if not request.user.is_authenticated:
        raise NotAuthenticated
    return request.user
