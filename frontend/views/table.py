"""The play page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.views.visible_game import with_visible_game
from games.challenges.boards import DELETED_PLAYER
from games.challenges.models import Entry
from games.play.models import Game
from games.play.players import Player
from games.play.serializers import GameSerializer


@require_safe
@never_cache
@with_visible_game
def table(request: HttpRequest, game: Game) -> HttpResponse:
    entry = Entry.objects.filter(game=game).select_related("challenge", "player").first()
    context = {
        "game": GameSerializer(game).data,
        "entry": entry,
        "owner": entry.player.username if entry and entry.player else DELETED_PLAYER,
        "mine": Player.of(request).owns(game),
    }
    return render(request, "frontend/table/table.html", context)
