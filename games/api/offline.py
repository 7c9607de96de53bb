"""Sending what was played offline."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from games.api.base import PublicView, SwitchField, WholeNumberField, validated
from games.api.callers import known_player
from games.api.game_state import GameSerializer, describe_game
from games.api.games import MAX_SEQ
from games.api.limits import OFFLINE_MOVES
from games.api.moves import ActionField, ChosenActionSerializer
from games.api.routes import route
from games.play.actions.offline import OfflineMove, store_offline_moves

# They are stored in one transaction, and on SQLite every other move waits for that.
MOST_MOVES = 50


class OfflineMoveSerializer(ChosenActionSerializer):
    hint = ActionField(required=False, help_text="The hint that was shown first, if any.")


class OfflineMovesSerializer(Serializer[Any]):
    seq = WholeNumberField(
        min_value=0, max_value=MAX_SEQ, help_text="The game's seq before the first of them."
    )
    moves = serializers.ListField(child=OfflineMoveSerializer(), max_length=MOST_MOVES)
    resigned = SwitchField(default=False, help_text="The player ended the game after them.")


class OfflineMovesView(PublicView):
    @route(
        "Send actions that were played offline",
        GameSerializer,
        body=OfflineMovesSerializer,
        limit=OFFLINE_MOVES,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Only on a deal that is not sealed. Sending them again is safe and applies nothing.

        If the game has gone another way meanwhile, they go into a new game, which is the answer.
        Send any later actions to that one.
        """
        player, sent = known_player(request), validated(OfflineMovesSerializer, request.data)
        moves = [OfflineMove(**move) for move in sent["moves"]]
        game = store_offline_moves(player, game_id, sent["seq"], moves, sent["resigned"])
        return Response(describe_game(game, player))
