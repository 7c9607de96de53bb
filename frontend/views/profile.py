"""A player's public page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.figures.calendar import past_year
from frontend.figures.chart import score_charts
from frontend.views import guards
from frontend.views.statistics import history_page
from games.challenges.dailies import today
from games.play.players import Player
from games.profiles.profile import find_player, profile_of


@guards.page
def profile(request: HttpRequest, username: str) -> HttpResponse:
    user, viewer = find_player(username), Player.of(request)
    shown = profile_of(user, viewer.user)
    context = {
        "profile": shown,
        "mine": user == viewer.user,
        "months": past_year(shown.results, today()),
        "charts": score_charts(shown.results, today()),
        "games": history_page(request, Player(user)),
    }
    return render(request, "frontend/profile/page.html", context)
