"""Stopping and restarting a game's clock."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import PublicView, WholeNumberField, validated
from games.api.callers import known_player
from games.api.game_state import GameSerializer, describe_game
from games.api.games import MAX_SEQ
from games.api.limits import PAUSES
from games.play.actions.pausing import pause, resume
from plumbing.lanes import LaneName


class ResumeSerializer(serializers.Serializer[Any]):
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
    limits = {"POST": PAUSES}
    lanes = {"POST": LaneName.MOVES}

    @extend_schema(
        summary="Stop a practice clock",
        request=PauseSerializer,
        responses=GameSerializer,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Until a resume or an action. 422 `no_pause` if it has a deadline.

        Changes nothing if the game is past `seq`, or has reached `clock_seq`.
        """
        player = known_player(request)
        order = validated(PauseSerializer, request.data)
        return Response(describe_game(pause(player, game_id, **order), player))


class ResumeView(PublicView):
    limits = {"POST": PAUSES}
    lanes = {"POST": LaneName.MOVES}

    @extend_schema(
        summary="Restart a practice clock",
        request=ResumeSerializer,
        responses=GameSerializer,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Changes nothing if the game is past `clock_seq`. 422 `no_pause` if it has a deadline."""
        player = known_player(request)
        order = validated(ResumeSerializer, request.data)
        return Response(describe_game(resume(player, game_id, **order), player))
