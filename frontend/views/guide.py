"""How to play."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.views.practice import LastChoice
from games.engine import GameState, Rules, position, shuffle


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    context = {
        "openings": {rules.value: _opening(rules) for rules in Rules},
        "choice": LastChoice.recall(request),
    }
    return render(request, "frontend/guide/page.html", context)


def _opening(rules: Rules) -> str:
    """A real opening, in the notation of the `diagram` tag."""
    columns = position(GameState.start(rules, shuffle("how-to-play", 2)))["columns"]
    return "|".join(" ".join(["XX"] * column["hidden"] + column["cards"]) for column in columns)
