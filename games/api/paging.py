"""Long lists, a page at a time, by Django's paginator."""

from functools import cache
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.http import HttpRequest
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.utils.urls import replace_query_param

from accounts.authentication import account_or_none
from games.api.base import validated
from games.challenges.rankings import PAGE_SIZE, Ranking
from plumbing.addresses import public_url

MAX_PAGE = 1_000_000
MAX_START = 2**31 - 1


class PageQuerySerializer(Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=MAX_PAGE, default=1)


class StartQuerySerializer(Serializer[Any]):
    start = serializers.IntegerField(
        min_value=0, max_value=MAX_START, default=0, help_text="The first seq to list."
    )


class ListingSerializer(Serializer[Any]):
    next = serializers.URLField(allow_null=True)


class Listing(NamedTuple):
    results: list[Any]
    next: str | None
    total: int


@cache
def listing_of(item: type[Serializer[Any]]) -> type[ListingSerializer]:
    """The serializer of one page of these."""
    name = item.__name__.replace("Serializer", "ListSerializer")
    return type(name, (ListingSerializer,), {"results": item(many=True)})


def listed(request: Request, item: type[Serializer[Any]], rows: Any, size: int) -> Response:
    return Response(
        listing_of(item)(listing(request, rows, size), context={"request": request}).data
    )


def page_of(request: HttpRequest, rows: Any, size: int) -> Page[Any]:
    """For people, whom a wrong `?page` leads to the first page or the last."""
    return Paginator(rows, size).get_page(request.GET.get("page"))


def listing(request: Request, rows: Any, size: int) -> Listing:
    """For programs, which get a 400 for a wrong `?page`, and an empty list past the end."""
    number = validated(PageQuerySerializer, request.query_params)["page"]
    pages = Paginator(rows, size)
    results = list(pages.page(number)) if number <= pages.num_pages else []
    more = _link(request, "page", number + 1) if number < pages.num_pages else None
    return Listing(results, more, pages.count)


def window(request: Request, count: int, size: int) -> tuple[range, str | None]:
    """For a log of `count` rows, which are asked for by their own numbers: those, and `next`."""
    start = validated(StartQuerySerializer, request.query_params)["start"]
    more = _link(request, "start", start + size) if start + size < count else None
    return range(count)[start : start + size], more


def _link(request: Request, parameter: str, value: int) -> str:
    return replace_query_param(public_url(request, request.get_full_path()), parameter, value)


def ranking_page(request: Request, ranking: Ranking, size: int = PAGE_SIZE) -> dict[str, Any]:
    """The page that is asked for, and the caller's own row."""
    page, user = listing(request, ranking, size), account_or_none(request)
    me = ranking.row_of(user) if user else None
    return {"total": page.total, "entries": page.results, "me": me, "next": page.next}
