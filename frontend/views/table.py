"""The play page."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.views import guards
from frontend.views.guards import about, with_visible_game
from frontend.views.viewed_challenges import is_regular
from games.api.callers import device_of, player_of, remember_device
from games.api.game_state import describe_game
from games.challenges.dailies import today
from games.challenges.models import Challenge
from games.fairplay.actions.traces import leave_trace
from games.play.models import Game
from games.play.players import Player


@guards.page
@with_visible_game
def table(request: HttpRequest, game: Game) -> HttpResponse:
    player = player_of(request)
    context = about(game, player)
    context |= {"shown": describe_game(game, player), "regular": is_regular(request.user)}
    if context["mine"]:
        context["other_dailies"] = _dailies_left(game, player)
    response = render(request, "frontend/table/table.html", context)
    if game.ranked and player.owns(game):
        device = device_of(request)
        leave_trace(context["result"], device)
        remember_device(response, device)
    return response


def _dailies_left(game: Game, player: Player) -> QuerySet[Challenge]:
    finished = player.games.filter(ended_at__isnull=False, result__entry__challenge__date=today())
    others = Challenge.objects.dailies().filter(date=today()).exclude(deal=game.deal)
    return others.exclude(deal__in=finished.values("deal")).order_by("suits")
