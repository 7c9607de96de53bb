"""Trying one's own mistakes again."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.views import guards
from games.api.callers import player_of
from games.learning.access import due_exercises, exercise_at
from games.play import vault
from games.play.models import Game
from games.reviews.reasons import ADVICE, Theme


@guards.page
def next_exercise(request: HttpRequest) -> HttpResponse:
    theme = _theme(request)
    if not (due := due_exercises(player_of(request), theme).first()):
        messages.info(request, _("You have no mistake to try again just now."))
        return redirect("learn")
    query = {"theme": theme} if theme else None
    return redirect(reverse("exercise", args=[due.game.public_id, due.seq], query=query))


@guards.page
@guards.with_visible_game
def exercise(request: HttpRequest, game: Game, seq: int) -> HttpResponse:
    player = player_of(request)
    shown = exercise_at(player, game.public_id, seq)
    [played] = vault.moves_of(game, player, range(seq, seq + 1))
    context = {
        "heading": _("Try it again"),
        "exercise": shown,
        "advice": ADVICE[Theme(shown.theme)],
        "has_more": due_exercises(player, _theme(request)).exclude(pk=shown.pk).exists(),
        "given": {
            "url": f"/api/v1/games/{game.public_id}/exercises/{seq}/",
            "position": vault.position_at(game, player, seq),
            "played": played.action,
        },
    }
    return render(request, "frontend/learn/exercise.html", context)


def _theme(request: HttpRequest) -> str | None:
    asked = request.GET.get("theme")
    return asked if asked in set(Theme) else None
