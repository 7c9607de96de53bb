"""The `ladder/` route, and those about one ladder game."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from games.api.authentication import account
from games.api.base import PublicView, validated
from games.api.callers import player_of
from games.api.game_state import GameSerializer, describe_game
from games.api.limits import NEW_GAMES
from games.api.paging import ListingSerializer, PageQuerySerializer, ranking_page
from games.api.routes import route
from games.challenges.groups import EVERYONE, followed_by
from games.coach.levels import Level
from games.engine import SUIT_COUNTS
from games.ladder.actions.starting import start_ladder_game
from games.ladder.models import LadderGame
from games.ladder.rankings import Ladder
from games.ladder.results import ended_ladder_game, finishers
from games.ladder.scale import HOUSE_RATINGS, PROVISIONAL_GAMES, is_provisional
from games.play.access import visible_game
from games.play.players import Player
from plumbing.addresses import address_of

LADDER_STATUSES = ["waiting", "done"]
_PROVISIONAL = f"It rests on fewer than {PROVISIONAL_GAMES} games."


class NewLadderGameSerializer(Serializer[Any]):
    suits = serializers.ChoiceField(SUIT_COUNTS)


class LadderQuerySerializer(PageQuerySerializer):
    suits = serializers.ChoiceField(SUIT_COUNTS, default=1)
    board = serializers.ChoiceField(
        ["overall", "bots"], default="overall", help_text="Bots have a ladder of their own."
    )
    following = serializers.BooleanField(
        default=False, help_text="Rank only me and the players I follow."
    )


class RatingRowSerializer(Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True, help_text="Null while provisional.")
    username = serializers.CharField()
    rating = serializers.IntegerField()
    games = serializers.IntegerField()
    provisional = serializers.BooleanField(help_text=_PROVISIONAL)


class HouseRatingSerializer(Serializer[Any]):
    level = serializers.ChoiceField([level.value for level in Level])
    rating = serializers.IntegerField()


class LadderSerializer(ListingSerializer):
    house = HouseRatingSerializer(many=True, help_text="Weakest first.")
    total = serializers.IntegerField()
    entries = RatingRowSerializer(many=True, help_text="Without provisional ratings.")
    me = RatingRowSerializer(allow_null=True, help_text="From the caller's first rated game.")


class FinisherSerializer(Serializer[Any]):
    place = serializers.IntegerField(help_text="Those who tie share one.")
    level = serializers.CharField(allow_null=True, help_text="Null for the game's player.")
    rating = serializers.IntegerField(allow_null=True, help_text="The level's own.")
    won = serializers.BooleanField(source="outcome.won")
    runs = serializers.IntegerField(source="outcome.runs")
    hidden = serializers.IntegerField(source="outcome.hidden")
    moves = serializers.IntegerField(source="outcome.moves")


class LadderGameSerializer(Serializer[Any]):
    status = serializers.ChoiceField(
        LADDER_STATUSES, help_text="`waiting` until the house has played."
    )
    order = FinisherSerializer(many=True, help_text="The player and the four levels, best first.")
    rating = serializers.IntegerField(allow_null=True, help_text="After it. Null if not rated.")
    change = serializers.IntegerField(allow_null=True)
    games = serializers.IntegerField(allow_null=True, help_text="Those rated, up to this one.")
    provisional = serializers.BooleanField(help_text=_PROVISIONAL)
    annulled = serializers.BooleanField(help_text="A restore of the site ended it, unrated.")
    forfeited = serializers.BooleanField(help_text="It is disqualified, and rated as a loss.")


def describe_ladder_game(ladder_game: LadderGame) -> dict[str, Any]:
    return {
        "status": LADDER_STATUSES[ladder_game.levels_beaten is not None],
        "order": FinisherSerializer(finishers(ladder_game), many=True).data,
        "rating": ladder_game.rating,
        "change": ladder_game.change,
        "games": ladder_game.number,
        "provisional": ladder_game.number is not None and is_provisional(ladder_game.number),
        "annulled": ladder_game.annulled,
        "forfeited": ladder_game.result.forfeited,
    }


class RatingHistorySerializer(Serializer[Any]):
    suits = serializers.ChoiceField(SUIT_COUNTS)
    rating = serializers.IntegerField()
    provisional = serializers.BooleanField(help_text=_PROVISIONAL)
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    history = serializers.ListField(
        child=serializers.IntegerField(), help_text="After each of the latest games, oldest first."
    )


class LadderView(PublicView):
    @route("Read the ladder", LadderSerializer, query=LadderQuerySerializer)
    def get(self, request: Request) -> Response:
        query = validated(LadderQuerySerializer, request.query_params)
        among = followed_by(account(request)) if query["following"] else EVERYONE
        ladder = Ladder(query["suits"], query["board"] == "bots", among)
        levels = HOUSE_RATINGS[ladder.suits].items()
        house = [{"level": level, "rating": rating} for level, rating in levels]
        return Response({"house": house, **ranking_page(request, ladder)})

    @route(
        "Start or resume a ladder game",
        {200: GameSerializer, 201: GameSerializer},
        body=NewLadderGameSerializer,
        limit=NEW_GAMES,
    )
    def post(self, request: Request) -> Response:
        """It has no undo and no hints. One that is left for 24 hours is rated as it stood."""
        user = account(request)
        suits = validated(NewLadderGameSerializer, request.data)["suits"]
        game, created = start_ladder_game(user, suits, address_of(request))
        return Response(describe_game(game, Player(user)), 201 if created else 200)


class LadderGameView(PublicView):
    @route("Read a ladder game's result", LadderGameSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """409 `still_playing` until the game has ended. The house then takes a second or two."""
        ladder_game = ended_ladder_game(visible_game(player_of(request), game_id))
        return Response(describe_ladder_game(ladder_game))
