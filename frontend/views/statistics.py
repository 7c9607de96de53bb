"""A player's own results."""

from django.core.paginator import Page
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.views import guards
from frontend.views.practice import Choice
from games.play.models import Game
from games.play.players import Player
from games.profiles.profile import history_of
from games.profiles.statistics import statistics_of
from plumbing.paging import page_of

GAMES_PER_PAGE = 10


@guards.page
def statistics(request: HttpRequest) -> HttpResponse:
    player = Player.of(request)
    context = {
        "tallies": statistics_of(player, viewer=player),
        "games": history_page(request, player),
        "choice": Choice.recall(request),
    }
    return render(request, "frontend/statistics/page.html", context)


def history_page(request: HttpRequest, player: Player) -> Page[Game]:
    return page_of(request, history_of(player, viewer=Player.of(request)), GAMES_PER_PAGE)
