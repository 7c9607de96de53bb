"""A player's own results."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.views.practice import Choice
from games.play.players import Player
from games.play.statistics import tallies

GAMES_PER_PAGE = 10


@require_safe
@never_cache
def statistics(request: HttpRequest) -> HttpResponse:
    games = Player.of(request).games
    latest = games.select_related("deal").order_by("-last_action_at", "-pk")
    context = {
        "tallies": tallies(games),
        "games": Paginator(latest, GAMES_PER_PAGE).get_page(request.GET.get("page")),
        "choice": Choice.recall(request),
        "return_to": request.path,
    }
    return render(request, "frontend/statistics/page.html", context)
