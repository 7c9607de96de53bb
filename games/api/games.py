"""Starting, reading and ending games. Guests practise too, so no route asks for a log-in."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from games.api.base import PublicView, SenderSerializer, TextField, validated
from games.api.callers import check_same_player, known_player, player_of, player_or_new_guest
from games.api.game_state import RULES, GameSerializer, describe_game
from games.api.limits import NEW_GAMES
from games.api.routes import NO_CONTENT, route
from games.engine import SUIT_COUNTS, read_record, read_rules, read_suits
from games.play import vault
from games.play.access import visible_game
from games.play.actions.deleting import delete_game
from games.play.actions.playing import resign
from games.play.actions.starting import start_practice
from games.play.ids import is_id
from games.play.models import Game
from games.play.players import Player
from plumbing.lanes import LaneName

MAX_SEQ = 2**31 - 1
_DEAL_KEYS = ("rules", "suits", "seed", "cards")
_BAD_ID = "An id is 20 characters from a-z and 2-9, without l and o."


class GameQuerySerializer(Serializer[Any]):
    legal = serializers.BooleanField(default=False, help_text="Add the legal moves.")


class ResignQuerySerializer(Serializer[Any]):
    seq = serializers.IntegerField(min_value=0, required=False, help_text="The seq that you saw.")


class NewGameSerializer(SenderSerializer):
    """A practice deal: from a seed, from cards, or random."""

    suits = serializers.ChoiceField(SUIT_COUNTS)
    rules = serializers.ChoiceField(RULES, required=False, help_text="`classic` by default.")
    seed = serializers.CharField(required=False, help_text="1 to 64 of a-z, 0-9 and -.")
    cards = serializers.CharField(required=False, help_text="All 104, in dealing order.")
    id = TextField(
        required=False, help_text="20 random letters like a game's id. It starts only one game."
    )

    def to_internal_value(self, data: dict[str, object]) -> dict[str, Any]:
        game_id = data.get("id")
        if game_id is not None and not (isinstance(game_id, str) and is_id(game_id)):
            raise serializers.ValidationError({"id": [_BAD_ID]})
        return {**_read_deal(data), "game_id": game_id or ""}


def _read_deal(data: dict[str, object]) -> dict[str, Any]:
    """The record reader decides what a deal may look like, here as in files."""
    given = {name: data[name] for name in _DEAL_KEYS if data.get(name) is not None}
    if "seed" not in given and "cards" not in given:
        return {"rules": read_rules(given.get("rules")), "suits": read_suits(given.get("suits"))}
    deal = read_record(given)
    return {"rules": deal.rules, "suits": deal.suits, "seed": deal.seed or "", "cards": deal.cards}


def asks_for_legal(request: Request) -> bool:
    # The table's moves have no query, and are spared the serializer.
    query = request.query_params
    return "legal" in query and validated(GameQuerySerializer, query)["legal"]


def game_response(game: Game, player: Player, with_legal: bool) -> Response:
    legal = {"legal": list(map(str, vault.legal_actions_in(game, player)))} if with_legal else {}
    return Response(describe_game(game, player) | legal)


class GamesView(PublicView):
    @route("Start a practice game", {201: GameSerializer}, body=NewGameSerializer, limit=NEW_GAMES)
    def post(self, request: Request) -> Response:
        deal = validated(NewGameSerializer, request.data)
        check_same_player(request, request.data.get("player"))
        player = player_or_new_guest(request)
        return Response(describe_game(start_practice(player, **deal), player), 201)


class GameView(PublicView):
    @route("Read a game", GameSerializer, query=GameQuerySerializer)
    def get(self, request: Request, game_id: str) -> Response:
        player, with_legal = player_of(request), asks_for_legal(request)
        return game_response(visible_game(player, game_id), player, with_legal)

    @route("Delete an unranked game", NO_CONTENT)
    def delete(self, request: Request, game_id: str) -> Response:
        """With its replay and review, for good. 422 `no_delete` for a ranked or ladder game."""
        delete_game(known_player(request), game_id)
        return Response(status=204)


class ResignView(PublicView):
    @route("Resign", GameSerializer, query=ResignQuerySerializer, lane=LaneName.MOVES)
    def post(self, request: Request, game_id: str) -> Response:
        """A game that has already ended is returned as it is. Another `seq` gets 409 `stale`."""
        player = known_player(request)
        order = validated(ResignQuerySerializer, request.query_params)
        return Response(describe_game(resign(player, game_id, **order), player))
