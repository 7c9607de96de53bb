"""Making moves, and listing them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from games.api.base import PublicView, WholeNumberField, checked_by
from games.api.callers import known_player, player_of
from games.api.game_state import GameSerializer
from games.api.games import MAX_SEQ, GameQuerySerializer, asks_for_legal, game_response
from games.api.limits import MOVES, REPLAYS
from games.api.paging import StartQuerySerializer, listing_of, window
from games.api.routes import route
from games.engine import Action, parse_action
from games.engine.errors import MalformedAction
from games.play import vault
from games.play.access import visible_game
from games.play.actions.playing import act
from games.play.models import StoredMove
from plumbing.lanes import LaneName

MOVES_PER_PAGE = 1000

_MAX_THINK_MS = 24 * 60 * 60 * 1000


@extend_schema_field({"type": "string", "pattern": "^([a-j](1[0-3]|[1-9])[a-j]|deal|undo)$"})
class ActionField(serializers.Field[Action, object, str, Any]):
    def to_internal_value(self, data: object) -> Action:
        if not isinstance(data, str):
            raise MalformedAction
        return parse_action(data)


class ChosenActionSerializer(Serializer[Any]):
    action = ActionField(help_text="`c3g`, `deal` or `undo`.")
    think_ms = WholeNumberField(min_value=0, max_value=_MAX_THINK_MS, allow_null=True, default=None)
    input = serializers.ChoiceField(StoredMove.Input.values, allow_blank=True, default="")


class NewMoveSerializer(ChosenActionSerializer):
    seq = WholeNumberField(
        min_value=0, max_value=MAX_SEQ, help_text="The game's seq when the action was chosen."
    )


# Making a serializer costs more than checking a move with it, and checking leaves it unchanged.
_NEW_MOVE = NewMoveSerializer()


class MoveSerializer(serializers.ModelSerializer[StoredMove]):
    """An action that has been played."""

    class Meta:
        model = StoredMove
        fields = ["seq", "action", "at"]


class MovesView(PublicView):
    @route(
        "List a game's actions",
        listing_of(MoveSerializer),
        query=StartQuerySerializer,
        limit=REPLAYS,
    )
    def get(self, request: Request, game_id: str) -> Response:
        player = player_of(request)
        game = visible_game(player, game_id)
        seqs, more = window(request, game.seq, MOVES_PER_PAGE)
        moves = vault.moves_of(game, player, seqs)
        return Response(listing_of(MoveSerializer)({"results": moves, "next": more}).data)

    @route(
        "Move, deal or undo",
        GameSerializer,
        body=NewMoveSerializer,
        query=GameQuerySerializer,
        limit=MOVES,
        lane=LaneName.MOVES,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Answers once the action is stored. Sending it again is safe and applies nothing.

        Any other `seq` than the game's gets 409 `stale`, with the current game under `game`.
        """
        player, with_legal = known_player(request), asks_for_legal(request)
        move = checked_by(_NEW_MOVE, request.data)
        game = act(player, game_id, move["seq"], move["action"], move["think_ms"], move["input"])
        return game_response(game, player, with_legal)
