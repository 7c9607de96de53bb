"""Pages about one game."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse

from frontend.views.guards import View
from games.challenges.boards import DELETED_PLAYER
from games.challenges.models import Entry
from games.play.access import visible_game
from games.play.models import Game
from games.play.players import Player


def with_visible_game(page: Callable[[HttpRequest, Game], HttpResponse]) -> View:
    """Passes the page its game. A visitor who may not see it is sent to log in."""

    @wraps(page)
    def view(request: HttpRequest, game_id: str) -> HttpResponse:
        player = Player.of(request)
        try:
            game = visible_game(player, game_id)
        except Http404:
            if player.user:
                raise
            # Any id gets this answer, so it does not tell whether the game exists.
            return redirect_to_login(request.get_full_path())
        return page(request, game)

    return view


def about(game: Game, viewer: Player) -> dict[str, Any]:
    """What each of these pages is told."""
    entry = Entry.objects.filter(game=game).select_related("challenge", "player").first()
    return {
        "game": game,
        "entry": entry,
        "owner": entry.player.username if entry and entry.player else DELETED_PLAYER,
        "mine": viewer.owns(game),
    }
