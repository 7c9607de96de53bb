"""Challenges and boards as the API writes them."""

from typing import Any

from rest_framework import serializers

from games.challenges.boards import BoardName
from games.challenges.models import Challenge
from games.engine import SUIT_COUNTS
from games.play.serializers import RULES

_MAX_PAGE = 1_000_000


class ChallengeSerializer(serializers.Serializer[Challenge]):
    id = serializers.CharField(source="public_id")
    date = serializers.DateField(allow_null=True, help_text="The UTC day of a daily.")
    rules = serializers.ChoiceField(RULES, source="deal.rules")
    suits = serializers.ChoiceField(SUIT_COUNTS)
    opens_at = serializers.DateTimeField()
    closes_at = serializers.DateTimeField(help_text="No game starts after this.")
    settles_at = serializers.DateTimeField(help_text="No move is made after this.")
    settled = serializers.BooleanField(source="is_settled")
    commitment = serializers.CharField(help_text="The hex SHA-256 of the seed.")
    seed = serializers.CharField(
        source="deal.public_seed", allow_null=True, help_text="Null until settled."
    )
    par = serializers.IntegerField(allow_null=True, help_text="Actions in the solver's line.")
    solution = serializers.CharField(
        source="public_solution", allow_null=True, help_text="Null until settled."
    )


class DaySerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    challenges = ChallengeSerializer(many=True)


class BoardQuerySerializer(serializers.Serializer[Any]):
    board = serializers.ChoiceField(
        [name.value for name in BoardName],
        default=BoardName.OVERALL.value,
        help_text="`pure` holds the games played with no undo and no hint.",
    )
    page = serializers.IntegerField(min_value=1, max_value=_MAX_PAGE, default=1)


class RowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    username = serializers.CharField()
    game = serializers.CharField(help_text="The game's id.")
    won = serializers.BooleanField()
    runs = serializers.IntegerField()
    hidden = serializers.IntegerField(help_text="Face-down cards left in the columns.")
    score = serializers.IntegerField()
    moves = serializers.IntegerField()
    seconds = serializers.IntegerField()


class LeaderboardSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(help_text="Only grows.")
    settled = serializers.BooleanField()
    total = serializers.IntegerField()
    entries = RowSerializer(many=True)
    me = RowSerializer(allow_null=True, help_text="The caller's entry, wherever it ranks.")
    next = serializers.URLField(allow_null=True)
