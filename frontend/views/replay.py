"""The replay page."""

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.challenges.models import Entry
from games.play.access import visible_game
from games.play.players import Player
from games.play.views import FRAMES_PER_PAGE


@require_safe
@never_cache
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    player = Player.of(request)
    try:
        game = visible_game(player, game_id)
    except Http404:
        if player.user:
            raise
        # Any id gets this answer, so it does not tell whether the game exists.
        return redirect_to_login(request.get_full_path())
    context = {
        "game": game,
        "entry": Entry.objects.filter(game=game).select_related("challenge", "player").first(),
        "mine": player.owns(game),
        "page_size": FRAMES_PER_PAGE,
    }
    return render(request, "frontend/replay/page.html", context)
