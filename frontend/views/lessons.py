"""The list of lessons, and each lesson."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from frontend.views import guards
from frontend.views.practice import LastChoice
from games.api.callers import player_of
from games.engine import GameState, Rules, position
from games.engine.cards import PACK_SIZE
from games.engine.rules import COLUMNS
from games.learning.access import learner_of
from games.learning.lessons import lesson_named, lessons


@guards.page
def lesson_list(request: HttpRequest) -> HttpResponse:
    done = learner_of(player_of(request)).lessons
    first_undone = next((each for each in lessons() if each.id not in done), None)
    context = {"lessons": lessons(), "done": done, "first_undone": first_undone}
    return render(request, "frontend/learn/lessons.html", context)


@guards.page
def lesson(request: HttpRequest, lesson_id: str) -> HttpResponse:
    """The last of the rules leads into a game, and not to the next lesson."""
    shown = lesson_named(lesson_id)
    alike = [each for each in lessons() if each.teaches_a_rule == shown.teaches_a_rule]
    number, start = alike.index(shown) + 1, shown.start
    place = {"number": number, "total": len(alike), "title": gettext(shown.title)}
    context = {
        "heading": gettext("%(number)s of %(total)s: %(title)s") % place,
        "lesson": shown,
        "following": alike[number] if number < len(alike) else None,
        "choice": LastChoice(Rules.CLASSIC, 1),
        "given": {
            "id": shown.id,
            "position": position(start),
            "pack": _pack(start),
            "solutions": [line.split() for line in shown.solutions],
            "wrong": gettext(shown.wrong),
            "done": gettext(shown.done),
        },
    }
    return render(request, "frontend/learn/lesson.html", context)


def _pack(start: GameState) -> list[str | None]:
    """The hidden cards, each where the browser's rules look for it."""
    stock = start.table.stock
    pack: list[str | None] = [*[None] * (PACK_SIZE - len(stock)), *map(str, stock)]
    for number, column in enumerate(start.table.columns):
        for level, card in enumerate(column.face_down):
            pack[number + COLUMNS * level] = str(card)
    return pack
