"""The `standings/` and `archive/` routes."""

from datetime import date
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from games.api.authentication import account
from games.api.base import PublicView, validated
from games.api.boards import BoardPageQuerySerializer
from games.api.challenges import ChallengeSerializer
from games.api.paging import (
    ListingSerializer,
    PageQuerySerializer,
    listing,
    listing_of,
    ranking_page,
)
from games.api.routes import route
from games.challenges.dailies import today
from games.challenges.divisions import BoardName
from games.challenges.groups import EVERYONE, followed_by
from games.engine import SUIT_COUNTS
from games.standings.archive import DAYS_PER_PAGE, past_dates, past_days
from games.standings.champions import championship_of
from games.standings.models import ALL_SUITS, POINT_BOARDS
from games.standings.periods import Period
from games.standings.rankings import Standings

_YEARS = range(2000, 9000)


class DateQuerySerializer(Serializer[Any]):
    date = serializers.DateField(required=False, help_text="Any day of the period; else today.")

    def validate_date(self, day: Any) -> Any:
        if isinstance(day, date) and day.year not in _YEARS:
            raise serializers.ValidationError(f"Give a year from {_YEARS[0]} to {_YEARS[-1]}.")
        return day


class StandingsQuerySerializer(BoardPageQuerySerializer, DateQuerySerializer):
    board = serializers.ChoiceField(
        [name.value for name in POINT_BOARDS], default=BoardName.OVERALL.value
    )
    suits = serializers.ChoiceField(
        [ALL_SUITS, *SUIT_COUNTS], default=1, help_text="0 adds up all three."
    )
    period = serializers.ChoiceField([period.value for period in Period], default=Period.WEEK.value)


class StandingRowSerializer(Serializer[Any]):
    rank = serializers.IntegerField(help_text="Shared in a tie.")
    username = serializers.CharField()
    points = serializers.IntegerField()
    played = serializers.IntegerField()
    wins = serializers.IntegerField()


class ChampionsSerializer(ListingSerializer):
    champion = serializers.CharField(allow_null=True, help_text="The first of `champions`.")
    champions = serializers.ListField(
        child=serializers.CharField(),
        help_text="Of a finished week or month. There are several if they tied.",
    )


def describe_champions(usernames: list[str]) -> dict[str, Any]:
    return {"champion": usernames[0] if usernames else None, "champions": usernames}


class StandingsSerializer(ChampionsSerializer):
    starts = serializers.DateField(allow_null=True, help_text="Null for all time.")
    ends = serializers.DateField(allow_null=True)
    total = serializers.IntegerField()
    entries = StandingRowSerializer(many=True)
    me = StandingRowSerializer(allow_null=True)


class PastDailySerializer(Serializer[Any]):
    challenge = ChallengeSerializer()
    winner = serializers.CharField(
        allow_null=True, help_text="Null until settled, or if nobody earned a point."
    )
    players = serializers.IntegerField(help_text="On the final board.")


class PastDaySerializer(Serializer[Any]):
    date = serializers.DateField()
    dailies = PastDailySerializer(many=True)


class StandingsView(PublicView):
    @route("Read the standings", StandingsSerializer, query=StandingsQuerySerializer)
    def get(self, request: Request) -> Response:
        query = validated(StandingsQuerySerializer, request.query_params)
        period, day = Period(query["period"]), query.get("date") or today()
        among = followed_by(account(request)) if query["following"] else EVERYONE
        standings = Standings(query["suits"], BoardName(query["board"]), period, day, among)
        starts, ends = (None, None) if period is Period.ALL else period.around(day)
        won = championship_of(standings)
        about = {"starts": starts, "ends": ends, **describe_champions(won.usernames if won else [])}
        return Response(about | ranking_page(request, standings))


class ArchiveView(PublicView):
    @route("List past dailies", listing_of(PastDaySerializer), query=PageQuerySerializer)
    def get(self, request: Request) -> Response:
        dates = listing(request, past_dates(), DAYS_PER_PAGE)
        page = dates._replace(results=past_days(dates.results))
        return Response(listing_of(PastDaySerializer)(page).data)
