from typing import Any

from rest_framework import serializers

from games.coach.levels import Level
from games.engine import SUIT_COUNTS
from games.ladder.models import Bout
from games.ladder.results import finishers
from games.ladder.scale import PROVISIONAL_GAMES, is_provisional
from plumbing.paging import ListingSerializer, PageQuerySerializer

STATUSES = ["waiting", "done"]
_PROVISIONAL = f"It rests on fewer than {PROVISIONAL_GAMES} games."


class NewBoutSerializer(serializers.Serializer[Any]):
    suits = serializers.ChoiceField(SUIT_COUNTS)


class LadderQuerySerializer(PageQuerySerializer):
    suits = serializers.ChoiceField(SUIT_COUNTS, default=1)
    board = serializers.ChoiceField(
        ["overall", "bots"], default="overall", help_text="Bots have a ladder of their own."
    )
    following = serializers.BooleanField(
        default=False, help_text="Rank only me and the players I follow."
    )


class RungSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True, help_text="Null while provisional.")
    username = serializers.CharField()
    rating = serializers.IntegerField()
    games = serializers.IntegerField()
    provisional = serializers.BooleanField(help_text=_PROVISIONAL)


class HouseRatingSerializer(serializers.Serializer[Any]):
    level = serializers.ChoiceField([level.value for level in Level])
    rating = serializers.IntegerField()


class LadderSerializer(ListingSerializer):
    house = HouseRatingSerializer(many=True, help_text="Weakest first.")
    total = serializers.IntegerField()
    entries = RungSerializer(many=True, help_text="Without provisional ratings.")
    me = RungSerializer(allow_null=True, help_text="From the caller's first rated game.")


class FinisherSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField(help_text="Those who tie share one.")
    level = serializers.CharField(allow_null=True, help_text="Null for the game's player.")
    rating = serializers.IntegerField(allow_null=True, help_text="The level's own.")
    won = serializers.BooleanField(source="outcome.won")
    runs = serializers.IntegerField(source="outcome.runs")
    hidden = serializers.IntegerField(source="outcome.hidden")
    moves = serializers.IntegerField(source="outcome.moves")


class BoutSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(STATUSES, help_text="`waiting` until the house has played.")
    order = FinisherSerializer(many=True, help_text="The player and the four levels, best first.")
    rating = serializers.IntegerField(allow_null=True, help_text="After it. Null if not rated.")
    change = serializers.IntegerField(allow_null=True)
    games = serializers.IntegerField(allow_null=True, help_text="Those rated, up to this one.")
    provisional = serializers.BooleanField(help_text=_PROVISIONAL)
    annulled = serializers.BooleanField(help_text="A restore of the site ended it, unrated.")


def describe_bout(bout: Bout) -> dict[str, Any]:
    return {
        "status": STATUSES[bout.house is not None],
        "order": FinisherSerializer(finishers(bout), many=True).data,
        "rating": bout.rating,
        "change": bout.change,
        "games": bout.number,
        "provisional": bout.number is not None and is_provisional(bout.number),
        "annulled": bout.annulled,
    }


class ClimbSerializer(serializers.Serializer[Any]):
    suits = serializers.ChoiceField(SUIT_COUNTS)
    rating = serializers.IntegerField()
    provisional = serializers.BooleanField(help_text=_PROVISIONAL)
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    history = serializers.ListField(
        child=serializers.IntegerField(), help_text="After each of the latest games, oldest first."
    )
