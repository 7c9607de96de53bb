"""The `standings/` and `archive/` routes."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import account
from games.challenges.boards import BoardName
from games.challenges.circles import EVERYONE, followed_by
from games.challenges.dailies import today
from games.standings import serializers
from games.standings.archive import DAYS_PER_PAGE, past_dates, past_days
from games.standings.champions import champion_of
from games.standings.periods import Period
from games.standings.rankings import Standings
from plumbing.api import PublicView, validated
from plumbing.paging import PageQuerySerializer, listing


class StandingsView(PublicView):
    @extend_schema(
        summary="Read the standings",
        parameters=[serializers.StandingsQuerySerializer],
        responses=serializers.StandingsSerializer,
    )
    def get(self, request: Request) -> Response:
        query = validated(serializers.StandingsQuerySerializer, request.query_params)
        period, day = Period(query["period"]), query.get("date") or today()
        among = followed_by(account(request)) if query["following"] else EVERYONE
        standings = Standings(query["suits"], BoardName(query["board"]), period, day, among)
        starts, ends = (None, None) if period is Period.ALL else period.around(day)
        champion = champion_of(standings)
        about = {"starts": starts, "ends": ends, "champion": champion and champion.username}
        return Response(about | standings.answer(request))


class ArchiveView(PublicView):
    @extend_schema(
        summary="List past dailies",
        parameters=[PageQuerySerializer],
        responses=serializers.ArchiveSerializer,
    )
    def get(self, request: Request) -> Response:
        dates = listing(request, past_dates(), DAYS_PER_PAGE)
        page = dates._replace(results=past_days(dates.results))
        return Response(serializers.ArchiveSerializer(page).data)
