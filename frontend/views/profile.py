"""A player's results: an account's public page, or a guest's own."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from frontend.figures.calendar import past_year
from frontend.figures.chart import result_charts
from frontend.figures.trend import rating_trend
from frontend.views import guards
from frontend.views.practice import LastChoice
from games.api.callers import player_of
from games.api.paging import page_of
from games.challenges.dailies import today
from games.play.formats import Kind
from games.play.players import Player
from games.profiles.profile import find_player, history_of, profile_of
from games.profiles.statistics import statistics_of

GAMES_PER_PAGE = 10


@guards.page
def profile(request: HttpRequest, username: str) -> HttpResponse:
    user = find_player(username)
    shown = profile_of(user, player_of(request).user)
    return _draw(
        request,
        Player(user),
        profile=shown,
        # The ladder's record is beside its rating.
        tallies=[tally for tally in shown.statistics if tally.kind is not Kind.LADDER],
        ratings=[(history, rating_trend(history)) for history in shown.ratings],
        months=past_year(shown.results, today()),
        charts=result_charts(shown.results, today()),
    )


@guards.page
def statistics(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if player.user:
        return redirect(reverse("profile", args=[player.user.username], query=request.GET))
    return _draw(request, player, tallies=statistics_of(player, viewer=player))


def _draw(request: HttpRequest, player: Player, **context: Any) -> HttpResponse:
    viewer = player_of(request)
    context |= {
        "mine": player == viewer,
        "games": page_of(request, history_of(player, viewer).worth_listing(), GAMES_PER_PAGE),
        "choice": LastChoice.recall(request),
    }
    return render(request, "frontend/profile/page.html", context)
