"""Stopping and restarting a game's clock."""

from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from games.api.base import PublicView, WholeNumberField, validated
from games.api.callers import known_player
from games.api.game_state import GameSerializer, describe_game
from games.api.games import MAX_SEQ
from games.api.limits import PAUSES
from games.api.routes import route
from games.play.actions.pausing import pause, resume
from plumbing.lanes import LaneName


class ResumeSerializer(Serializer[Any]):
    clock_seq = WholeNumberField(
        min_value=1,
        max_value=MAX_SEQ,
        allow_null=True,
        default=None,
        help_text="One more than the highest that you have sent or seen.",
    )


class PauseSerializer(ResumeSerializer):
    seq = WholeNumberField(
        min_value=0, allow_null=True, default=None, help_text="The game's seq when it was left."
    )


class PauseView(PublicView):
    @route(
        "Stop a practice clock",
        GameSerializer,
        body=PauseSerializer,
        limit=PAUSES,
        lane=LaneName.MOVES,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Until a resume or an action. 422 `no_pause` if it has a deadline.

        Changes nothing if the game is past `seq`, or has reached `clock_seq`.
        """
        player = known_player(request)
        order = validated(PauseSerializer, request.data)
        return Response(describe_game(pause(player, game_id, **order), player))


class ResumeView(PublicView):
    @route(
        "Restart a practice clock",
        GameSerializer,
        body=ResumeSerializer,
        limit=PAUSES,
        lane=LaneName.MOVES,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Changes nothing if the game is past `clock_seq`. 422 `no_pause` if it has a deadline."""
        player = known_player(request)
        order = validated(ResumeSerializer, request.data)
        return Response(describe_game(resume(player, game_id, **order), player))
