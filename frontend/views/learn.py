"""The place called Learn."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.views import guards
from frontend.views.practice import LastChoice
from games.api.callers import player_of

GAMES_SHOWN = 3


@guards.page
def learn(request: HttpRequest) -> HttpResponse:
    played = player_of(request).games.filter(ended_at__isnull=False, seq__gt=F("inherited"))
    context = {
        "games": played.select_related("deal").order_by("-ended_at", "-pk")[:GAMES_SHOWN],
        "choice": LastChoice.recall(request),
    }
    return render(request, "frontend/learn/page.html", context)
