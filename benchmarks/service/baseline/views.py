"""A move with no rules, validation or rate limit: authenticate, lock a row, insert, update."""

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from django.urls import path
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from benchmarks.service.baseline.models import Game, Move


@api_view(["POST"])
def move(request: Request, pk: int) -> Response:
    with transaction.atomic():
        game = Game.objects.select_for_update().get(pk=pk, player_id=request.user.pk)
        Move.objects.create(game=game, seq=game.seq, action=request.data["action"])
        game.seq += 1
        game.save(update_fields=["seq"])
    return Response({"seq": game.seq})


@api_view(["POST"])
def publish(request: Request) -> Response:
    message = {"type": "board.changed", "frame": request.data["frame"]}
    async_to_sync(get_channel_layer().group_send)("board", message)
    return Response({})


urlpatterns = [path("api/v1/games/<int:pk>/moves/", move), path("api/v1/publish/", publish)]
