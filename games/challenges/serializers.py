"""Challenges and boards as the API writes them."""

from typing import Any

from rest_framework import serializers

from games.challenges.actions.hosting import DEFAULT_HOURS, MAX_HOURS
from games.challenges.boards import BoardName
from games.challenges.models import Challenge
from games.coach.levels import Level
from games.engine import SUIT_COUNTS, Rules
from games.play import vault
from games.play.serializers import RULES
from plumbing.api import WholeNumberField
from plumbing.paging import ListingSerializer, PageQuerySerializer
from plumbing.titles import TitleField


class HouseSerializer(serializers.Serializer[Any]):
    """One level's game. A list has the weakest first, and is empty until the house has played."""

    level = serializers.ChoiceField([level.value for level in Level])
    won = serializers.BooleanField()
    runs = serializers.IntegerField()
    hidden = serializers.IntegerField(help_text="Face-down cards left in the columns.")
    moves = serializers.IntegerField()


class ChallengeSerializer(serializers.Serializer[Challenge]):
    id = serializers.CharField(source="public_id")
    date = serializers.DateField(allow_null=True, help_text="The day of a daily.")
    host = serializers.CharField(
        source="host.username", allow_null=True, help_text="Who made a friend challenge."
    )
    name = serializers.CharField(help_text="Empty unless its host gave it one.")
    withdrawn = serializers.BooleanField(help_text="Its host has closed it early.")
    rematch = serializers.CharField(
        source="rematch.public_id", allow_null=True, help_text="The id of its rematch."
    )
    rules = serializers.ChoiceField(RULES, source="deal.rules")
    suits = serializers.ChoiceField(SUIT_COUNTS)
    opens_at = serializers.DateTimeField()
    closes_at = serializers.DateTimeField(help_text="No game starts after this.")
    settles_at = serializers.DateTimeField(help_text="No move is made after this.")
    settled = serializers.BooleanField(source="is_settled")
    commitment = serializers.CharField(
        source="deal.commitment", help_text="The hex SHA-256 of the seed."
    )
    seed = serializers.SerializerMethodField(help_text="Null until settled.")
    par = serializers.IntegerField(allow_null=True, help_text="Actions in the solver's line.")
    solution = serializers.SerializerMethodField(help_text="Null until settled.")
    house = HouseSerializer(source="house_results", many=True)

    def get_seed(self, challenge: Challenge) -> str | None:
        return vault.public_seed(challenge.deal)

    def get_solution(self, challenge: Challenge) -> str | None:
        return vault.public_solution(challenge)


class NewChallengeSerializer(serializers.Serializer[Any]):
    suits = serializers.ChoiceField(SUIT_COUNTS)
    rules = serializers.ChoiceField(RULES, default=Rules.CLASSIC.value)
    hours = WholeNumberField(
        min_value=1, max_value=MAX_HOURS, default=DEFAULT_HOURS, help_text="Until it closes."
    )
    name = TitleField(allow_blank=True, default="")


class ChallengeListSerializer(ListingSerializer):
    results = ChallengeSerializer(many=True)


class DaySerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    challenges = ChallengeSerializer(many=True)


class BoardQuerySerializer(serializers.Serializer[Any]):
    board = serializers.ChoiceField(
        [name.value for name in BoardName],
        default=BoardName.OVERALL.value,
        help_text="`pure` holds the games with no undo and no hint, and `bots` those of bots.",
    )


class BoardPageQuerySerializer(BoardQuerySerializer, PageQuerySerializer):
    following = serializers.BooleanField(
        default=False, help_text="Rank only me and the players I follow."
    )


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
    hints = serializers.IntegerField()
    undos_used = serializers.IntegerField()
    assisted = serializers.BooleanField(help_text="Over three hints: it ranks after all others.")
    medal = serializers.BooleanField(help_text="In the top three, unassisted, with a card turned.")


class LeaderboardSerializer(ListingSerializer):
    version = serializers.IntegerField(help_text="Only grows.")
    settled = serializers.BooleanField()
    rematch = serializers.CharField(allow_null=True, help_text="The id of the challenge's rematch.")
    house = HouseSerializer(many=True)
    total = serializers.IntegerField()
    entries = RowSerializer(many=True)
    me = RowSerializer(allow_null=True, help_text="The caller's entry, wherever it ranks.")


class BarSerializer(serializers.Serializer[Any]):
    runs = serializers.IntegerField()
    fewest_moves = serializers.IntegerField(allow_null=True, help_text="Only wins have a range.")
    most_moves = serializers.IntegerField(allow_null=True)
    count = serializers.IntegerField()
    mine = serializers.BooleanField()
    par = serializers.BooleanField()


class FieldSerializer(serializers.Serializer[Any]):
    total = serializers.IntegerField()
    playing = serializers.IntegerField(help_text="Unfinished, with an action in 10 minutes.")
    percentile = serializers.IntegerField(
        allow_null=True, help_text="The share of the other players that the caller beats."
    )
    neighbours = RowSerializer(many=True, help_text="The caller's row, and two on each side.")
    histogram = BarSerializer(many=True, help_text="Worst first.")
