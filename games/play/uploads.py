"""The `records/` route: a record as a file, read as `spider replay` reads it."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine import MalformedRecord, Record, UnreadableFile, read_records
from games.play.actions.starting import start_copy, start_practice
from games.play.limits import COPIES
from games.play.players import Player
from games.play.serializers import GameSerializer, RecordSerializer, describe
from plumbing.api import PublicView, validated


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
        record = _chosen(request.body, query.get("number"))
        player, deal = (
            Player.admit(request),
            (record.rules, record.suits, record.seed or "", record.cards),
        )
        game = start_copy(player, record) if query["actions"] else start_practice(player, *deal)
        return Response(describe(game, player), status.HTTP_201_CREATED)


def _chosen(content: bytes, number: int | None) -> Record:
    try:
        records = read_records(content)
    except UnreadableFile as error:
        raise MalformedRecord(f"Cannot read that file. {error.detail}") from error
    if not records:
        raise MalformedRecord("That file holds an empty list, and no record.")
    if number is None and len(records) == 1:
        number = 1
    if number is None or number > len(records):
        count = len(records)
        choice = f"{count} records. Choose one from 1 to {count}" if count > 1 else "one record"
        raise MalformedRecord(f"That file holds {choice}.")
    if isinstance(record := records[number - 1], MalformedRecord):
        raise record
    return record
