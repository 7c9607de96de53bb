"""Whole games as records: downloading one, and making a copy from a file or another game."""

from math import ceil
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from games.api.base import PublicView, WholeNumberField, validated
from games.api.callers import player_of, player_or_new_guest
from games.api.game_state import GameSerializer, describe_game
from games.api.games import NewGameSerializer
from games.api.limits import COPIES, FILES, REPLAYS
from games.api.routes import route
from games.play import vault
from games.play.access import visible_game
from games.play.actions.starting import play_on, start_copy, start_practice
from games.play.files import chosen
from plumbing.lanes import LaneName
from plumbing.subprocesses import in_subprocess


class RecordSerializer(NewGameSerializer):
    """A whole game as a file. It has `cards` only where there is no `seed`."""

    format = serializers.IntegerField()
    actions = serializers.CharField(allow_blank=True)


class PlayOnSerializer(Serializer[Any]):
    seq = WholeNumberField(
        min_value=0, allow_null=True, default=None, help_text="The game's end by default."
    )


class UploadQuerySerializer(Serializer[Any]):
    actions = serializers.BooleanField(
        default=True, help_text="False takes only the deal, as practice."
    )
    number = serializers.IntegerField(
        min_value=1, required=False, help_text="Which record, if the file holds several."
    )


class RecordsView(PublicView):
    @route(
        "Upload a record",
        {201: GameSerializer},
        body=RecordSerializer,
        query=UploadQuerySerializer,
        limit=COPIES,
        lane=LaneName.HEAVY,
    )
    def post(self, request: Request) -> Response:
        """The body is the file. It becomes a copy, to watch, play on or review."""
        query = validated(UploadQuerySerializer, request.query_params.dict())
        record = in_subprocess(chosen, file_in(request), query.get("number"))
        player, deal = (
            player_or_new_guest(request),
            (record.rules, record.suits, record.seed or "", record.cards),
        )
        game = start_copy(player, record) if query["actions"] else start_practice(player, *deal)
        return Response(describe_game(game, player), 201)


def file_in(request: Request) -> bytes:
    FILES.spend(request._request, cost=ceil(len(request.body) / 1024))
    return request.body


class RecordView(PublicView):
    @route("Download a game's record", RecordSerializer, limit=REPLAYS, lane=LaneName.HEAVY)
    def get(self, request: Request, game_id: str) -> Response:
        """403 `sealed` while the seed is secret."""
        player = player_of(request)
        return Response(vault.record_of(visible_game(player, game_id), player).to_json())


class PlayOnView(PublicView):
    @route(
        "Play on from a position, as practice",
        {201: GameSerializer},
        body=PlayOnSerializer,
        limit=COPIES,
        lane=LaneName.HEAVY,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Starts a copy with this game's first `seq` actions. 403 `sealed` if secret."""
        seq = validated(PlayOnSerializer, request.data)["seq"]
        game = visible_game(player_of(request), game_id)
        player = player_or_new_guest(request)
        return Response(describe_game(play_on(player, game, seq), player), 201)
