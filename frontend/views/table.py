"""The play page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.views import guards
from frontend.views.guards import about, with_visible_game
from frontend.views.practice import LastChoice
from games.api.callers import device_of, player_of, remember_device
from games.api.game_state import describe_game
from games.fairplay.actions.traces import leave_trace
from games.play.models import Game
from games.play.players import Player
from games.reviews.models import Coaching

EARLIER_GAMES = 2


@guards.page
@with_visible_game
def table(request: HttpRequest, game: Game) -> HttpResponse:
    player = player_of(request)
    context = about(game, player)
    context |= {
        "shown": describe_game(game, player),
        "coaching_asked": game.is_over and Coaching.objects.filter(game=game).exists(),
        "has_earlier_games": not player.user and _has_earlier_games(player, game),
    }
    response = render(request, "frontend/table/table.html", context)
    if game.ranked and player.owns(game):
        device = device_of(request)
        leave_trace(context["result"], device)
        remember_device(response, device)
    if player.owns(game) and not game.has_result and not game.is_over:
        LastChoice.like(game).remember(response)
    return response


def _has_earlier_games(player: Player, game: Game) -> bool:
    """Enough to be worth an account, even if none is a win."""
    return player.games.filter(seq__gt=0).exclude(pk=game.pk)[EARLIER_GAMES - 1 :].exists()
