"""The `records/` route: a record as a file, read as `spider replay` reads it."""

from math import ceil
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from games.play.actions.starting import start_copy, start_practice
from games.play.files import chosen
from games.play.limits import COPIES, FILES
from games.play.players import Player
from games.play.serializers import GameSerializer, RecordSerializer, describe
from plumbing.api import PublicView, validated
from plumbing.aside import aside


class UploadQuerySerializer(serializers.Serializer[Any]):
    actions = serializers.BooleanField(
        default=True, help_text="False takes only the deal, as practice."
    )
    number = serializers.IntegerField(
        min_value=1, required=False, help_text="Which record, if the file holds several."
    )


class RecordsView(PublicView):
    limits = {"POST": COPIES}

    @extend_schema(
        summary="Upload a record",
        parameters=[UploadQuerySerializer],
        request=RecordSerializer,
        responses={201: GameSerializer},
    )
    def post(self, request: Request) -> Response:
        """The body is the file. It becomes a copy, to watch, play on or review."""
        query = validated(UploadQuerySerializer, request.query_params.dict())
        record = aside(chosen, file_in(request), query.get("number"))
        player, deal = (
            Player.admit(request),
            (record.rules, record.suits, record.seed or "", record.cards),
        )
        game = start_copy(player, record) if query["actions"] else start_practice(player, *deal)
        return Response(describe(game, player), status.HTTP_201_CREATED)


def file_in(request: Request) -> bytes:
    FILES.spend(request._request, cost=ceil(len(request.body) / 1024))
    return request.body
