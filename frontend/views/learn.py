"""The place called Learn."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.views import guards
from frontend.views.practice import LastChoice
from games.api.callers import player_of
from games.learning.access import due_exercises, learner_of, puzzle_rating_of
from games.learning.lessons import lessons

GAMES_SHOWN = 3


@guards.page
def learn(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    learner = learner_of(player)
    played = player.games.filter(ended_at__isnull=False, seq__gt=F("inherited"))
    context = {
        "games": played.select_related("deal").order_by("-ended_at", "-pk")[:GAMES_SHOWN],
        "lessons": len(lessons()),
        "lessons_done": sum(lesson.id in learner.lessons for lesson in lessons()),
        "puzzle_rating": puzzle_rating_of(learner),
        "exercises": due_exercises(player).count(),
        "choice": LastChoice.recall(request),
    }
    return render(request, "frontend/learn/page.html", context)
