from datetime import date
from typing import Any

from rest_framework import serializers

from games.challenges.serializers import BoardPageQuerySerializer, ChallengeSerializer
from games.engine import SUIT_COUNTS
from games.standings.models import ALL_SUITS, POINT_BOARDS
from games.standings.periods import Period
from plumbing.paging import ListingSerializer

_YEARS = range(2000, 9000)


class DateQuerySerializer(serializers.Serializer[Any]):
    date = serializers.DateField(required=False, help_text="Any day of the period; else today.")

    def validate_date(self, day: Any) -> Any:
        if isinstance(day, date) and day.year not in _YEARS:
            raise serializers.ValidationError(f"Give a year from {_YEARS[0]} to {_YEARS[-1]}.")
        return day


class StandingsQuerySerializer(BoardPageQuerySerializer, DateQuerySerializer):
    board = serializers.ChoiceField(
        [name.value for name in POINT_BOARDS], default=POINT_BOARDS[0].value
    )
    suits = serializers.ChoiceField(
        [ALL_SUITS, *SUIT_COUNTS], default=1, help_text="0 adds up all three."
    )
    period = serializers.ChoiceField([period.value for period in Period], default=Period.WEEK.value)


class StandingRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    username = serializers.CharField()
    points = serializers.IntegerField()
    played = serializers.IntegerField()
    wins = serializers.IntegerField()


class StandingsSerializer(ListingSerializer):
    champion = serializers.CharField(allow_null=True, help_text="Of a finished week or month.")
    starts = serializers.DateField(allow_null=True, help_text="Null for all time.")
    ends = serializers.DateField(allow_null=True)
    total = serializers.IntegerField()
    entries = StandingRowSerializer(many=True)
    me = StandingRowSerializer(allow_null=True)


class PastDailySerializer(serializers.Serializer[Any]):
    challenge = ChallengeSerializer()
    winner = serializers.CharField(
        allow_null=True, help_text="Null until settled, or if nobody earned a point."
    )
    players = serializers.IntegerField(help_text="On the final board.")


class PastDaySerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    dailies = PastDailySerializer(many=True)


class ArchiveSerializer(ListingSerializer):
    results = PastDaySerializer(many=True)
