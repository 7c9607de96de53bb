"""The play page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.views import guards
from frontend.views.guards import about, with_visible_game
from games.fairplay.actions.traces import Visit, leave_trace
from games.play.models import Game
from games.play.players import Player
from games.play.serializers import describe


@guards.page
@with_visible_game
def table(request: HttpRequest, game: Game) -> HttpResponse:
    player = Player.of(request)
    context = about(game, player)
    response = render(
        request, "frontend/table/table.html", context | {"shown": describe(game, player)}
    )
    if game.ranked and player.owns(game):
        visit = Visit.of(request)
        leave_trace(context["entry"], visit)
        visit.remember(response)
    return response
