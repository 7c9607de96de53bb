"""The `standings/` and `archive/` routes."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.challenges.boards import PAGE_SIZE, BoardName
from games.challenges.dailies import today
from games.play import requests
from games.standings import serializers
from games.standings.archive import past_days
from games.standings.periods import Period
from games.standings.tables import Standings


class StandingsView(requests.PublicView):
    @extend_schema(
        summary="Read the standings",
        parameters=[serializers.StandingsQuerySerializer],
        responses=serializers.StandingsSerializer,
    )
    def get(self, request: Request) -> Response:
        query = requests.validated(serializers.StandingsQuerySerializer, request.query_params)
        period, day = Period(query["period"]), query.get("date") or today()
        follower = requests.account(request) if query["following"] else None
        table = Standings(query["suits"], BoardName(query["board"]), period, day, follower)
        user, page, total = requests.account_or_none(request), query["page"], table.total()
        starts, ends = (None, None) if period is Period.ALL else period.around(day)
        has_next = page * PAGE_SIZE < total
        return Response(
            {
                "starts": starts,
                "ends": ends,
                "total": total,
                "entries": table.page(page),
                "me": table.row_of(user) if user else None,
                "next": requests.next_link(request, "page", page + 1) if has_next else None,
            }
        )


class ArchiveView(requests.PublicView):
    @extend_schema(
        summary="List past dailies",
        parameters=[requests.PageQuerySerializer],
        responses=serializers.ArchiveSerializer,
    )
    def get(self, request: Request) -> Response:
        days = past_days(requests.page_number(request))
        page = {"results": days.rows, "next": days.next_link(request)}
        return Response(serializers.ArchiveSerializer(page).data)
