"""A league's table, as JSON and as a spreadsheet."""

from typing import Any

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import account_or_none
from games.api.base import PublicView, validated
from games.api.paging import PageQuerySerializer, ranking_page
from games.api.routes import route
from games.api.spreadsheet import csv_of
from games.api.standings import (
    ChampionsSerializer,
    DateQuerySerializer,
    StandingRowSerializer,
    describe_champions,
)
from games.challenges.dailies import today
from games.leagues.access import find_league
from games.leagues.models import MAX_MEMBERS
from games.leagues.table import SeasonTable, name_of


class TableQuerySerializer(DateQuerySerializer, PageQuerySerializer):
    pass


class LeagueRowSerializer(StandingRowSerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Shared in a tie. Null if no game.")


class LeagueTableSerializer(ChampionsSerializer):
    starts = serializers.DateField()
    ends = serializers.DateField()
    finished = serializers.BooleanField(help_text="Its last daily has settled.")
    total = serializers.IntegerField()
    entries = LeagueRowSerializer(many=True)
    me = LeagueRowSerializer(allow_null=True, help_text="Null for a season before I joined.")


def _table(request: Request, league_id: str) -> SeasonTable:
    league = find_league(account_or_none(request), league_id)
    day = validated(DateQuerySerializer, request.query_params).get("date")
    return SeasonTable(league, day or today())


class TableView(PublicView):
    @route("Read a league's table", LeagueTableSerializer, query=TableQuerySerializer)
    def get(self, request: Request, league_id: str) -> Response:
        """Every member, on one page. Dailies that have not settled count provisionally."""
        table = _table(request, league_id)
        about = {"starts": table.starts, "ends": table.ends, "finished": table.is_finished}
        about |= describe_champions(list(map(name_of, table.champions)))
        return Response(about | ranking_page(request, table, MAX_MEMBERS))


class SpreadsheetView(PublicView):
    @route(
        "Download a league's table",
        {(200, "text/csv"): str},
        query=DateQuerySerializer,
        operation_id="leagues_table_csv",
    )
    def get(self, request: Request, league_id: str) -> HttpResponse:
        return csv_of(_table(request, league_id))

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # A client may accept only CSV. Refusals are JSON all the same.
        return super().perform_content_negotiation(request, force=True)
