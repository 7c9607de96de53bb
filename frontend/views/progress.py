"""A player's progress, under Learn."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.figures.trend import accuracy_trend
from frontend.views import guards
from frontend.views.practice import LastChoice
from frontend.views.viewed_challenges import DIFFICULTIES
from games.api.callers import player_of
from games.api.progress import ProgressQuerySerializer
from games.learning.access import due_exercises
from games.learning.lessons import lessons
from games.profiles.progress import progress_of
from games.profiles.statistics import counted_games
from games.reviews.reasons import ADVICE, NAMES, Theme

WEEKS_SHOWN = 6
HABITS_SHOWN = 3


@guards.page
def progress(request: HttpRequest) -> HttpResponse:
    """It starts with the suit count of the latest game."""
    player, asked = player_of(request), ProgressQuerySerializer(data=request.GET)
    latest = counted_games(player).order_by("-started_at").values_list("deal__suits", flat=True)
    suits = (asked.is_valid() and asked.validated_data.get("suits")) or latest.first() or 1
    found = progress_of(player, suits)
    # What has no name teaches nothing.
    habits = [habit for habit in found.habits if habit.theme is not Theme.OTHER][:HABITS_SHOWN]
    teaching = {lesson.theme: lesson for lesson in lessons()}
    due = set(due_exercises(player).values_list("theme", flat=True))
    context = {
        "progress": found,
        "line": accuracy_trend(found.weeks),
        "latest_weeks": found.weeks[:WEEKS_SHOWN],
        "earlier_weeks": found.weeks[WEEKS_SHOWN:],
        "habits": [
            (h, NAMES[h.theme], ADVICE[h.theme], teaching.get(h.theme), h.theme in due)
            for h in habits
        ],
        "choice": replace(LastChoice.recall(request), suits=suits),
        "difficulties": DIFFICULTIES,
        "errors": asked.errors,
    }
    return render(request, "frontend/learn/progress.html", context)
