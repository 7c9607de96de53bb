from typing import Any

from rest_framework import serializers

from games.engine import SUIT_COUNTS
from games.ladder.serializers import ClimbSerializer
from games.play.formats import Counts, counting_toward
from games.play.models import Game
from games.play.serializers import KINDS, RULES, STATUSES
from plumbing.api import TextField
from plumbing.paging import ListingSerializer


class TallySerializer(serializers.Serializer[Any]):
    rules = serializers.ChoiceField(RULES)
    suits = serializers.ChoiceField(SUIT_COUNTS)
    kind = serializers.ChoiceField(
        sorted(kind.value for kind in counting_toward(Counts.STATISTICS))
    )
    ranked = serializers.BooleanField(help_text="Played in a challenge of either kind.")
    games = serializers.IntegerField(help_text="Ended, or with at least one action.")
    wins = serializers.IntegerField()
    win_rate = serializers.FloatField(help_text="From 0 to 1.")
    best_score = serializers.IntegerField(allow_null=True, help_text="Among ended games.")
    mean_score = serializers.IntegerField(allow_null=True, help_text="Among ended games.")
    best_seconds = serializers.IntegerField(allow_null=True, help_text="Among wins.")
    mean_seconds = serializers.IntegerField(allow_null=True, help_text="Among wins.")


class StatisticsSerializer(serializers.Serializer[Any]):
    results = TallySerializer(many=True)


class StreaksSerializer(serializers.Serializer[Any]):
    current = serializers.IntegerField()
    longest = serializers.IntegerField()


class MeSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    bot = serializers.BooleanField(help_text="The account is a program's.")
    streak = serializers.IntegerField(help_text="The length of the current streak.")


class DailyResultSerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    suits = serializers.ChoiceField(SUIT_COUNTS)
    challenge = serializers.CharField()
    ended = serializers.BooleanField()
    won = serializers.BooleanField()
    assisted = serializers.BooleanField()
    runs = serializers.IntegerField()
    hidden = serializers.IntegerField(help_text="Cards left face down.")
    score = serializers.IntegerField()
    rank = serializers.IntegerField(allow_null=True, help_text="Null until settled.")
    field = serializers.IntegerField(allow_null=True, help_text="The size of the final board.")
    points = serializers.IntegerField(allow_null=True)


class ProfileSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    bot = serializers.BooleanField(help_text="The account is a program's.")
    joined = serializers.DateField()
    followed = serializers.BooleanField(help_text="By the caller.")
    streaks = StreaksSerializer()
    statistics = TallySerializer(many=True, help_text="With `friends` only in your own profile.")
    ratings = ClimbSerializer(many=True, help_text="On the ladder, by suit count.")
    results = DailyResultSerializer(many=True, help_text="The past year's dailies, oldest first.")


class PlayedGameSerializer(serializers.Serializer[Game]):
    id = serializers.CharField(source="public_id")
    kind = serializers.ChoiceField(KINDS)
    rules = serializers.ChoiceField(RULES, source="deal.rules")
    suits = serializers.ChoiceField(SUIT_COUNTS, source="deal.suits")
    status = serializers.ChoiceField(STATUSES)
    score = serializers.IntegerField()
    moves = serializers.IntegerField(source="seq")
    seconds = serializers.IntegerField()
    started_at = serializers.DateTimeField()
    sealed = serializers.BooleanField(source="deal.sealed", help_text="Its replay is not public.")
    challenge = serializers.CharField(source="entry.challenge.public_id", allow_null=True)
    date = serializers.DateField(source="entry.challenge.date", allow_null=True)
    rank = serializers.IntegerField(source="entry.placing.rank", allow_null=True)


class HistorySerializer(ListingSerializer):
    results = PlayedGameSerializer(many=True)


class FollowingSerializer(ListingSerializer):
    results = serializers.ListField(child=serializers.CharField(), help_text="Usernames.")


class ShareSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()


class NewTokenSerializer(serializers.Serializer[Any]):
    name = TextField(max_length=60, allow_blank=True, default="")


class ListedTokenSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="public_id")
    name = serializers.CharField(allow_blank=True)
    created_at = serializers.DateTimeField()


class TokenListSerializer(ListingSerializer):
    results = ListedTokenSerializer(many=True)


class PasswordSerializer(serializers.Serializer[Any]):
    password = TextField(max_length=1000, trim_whitespace=False)
