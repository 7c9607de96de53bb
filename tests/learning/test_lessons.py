"""Every lesson, played by the engine."""

import pytest

from games.engine import parse_action
from games.engine.cards import pack
from games.learning.lessons import lesson_named, lessons
from games.learning.puzzles.goals import Goal
from games.reviews.reasons import NAMES
from tests.learning.support import learning
from tests.support import error_of


def lines_to(goal, start, table, most):
    if Goal(goal).is_reached(start, table):
        yield []
    elif most and table.face_down == start.face_down:
        for move in table.legal_moves():
            rests = lines_to(goal, start, table.move(move)[0], most - 1)
            yield from ([str(move), *rest] for rest in rests)


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)
def test_each_solution_is_legal_on_a_real_table_and_none_is_missing(lesson):
    start, solutions = lesson.start, [line.split() for line in lesson.solutions]
    table = start.table
    cards = [*table.stock, *(card for c in table.columns for card in c.face_down + c.face_up)]
    assert sorted(cards) == sorted(pack(lesson.suits))
    assert (len(table.columns), len(table.stock) in (40, 50)) == (10, True)
    assert max(len(column.face_down) for column in table.columns) <= 5

    for line in solutions:
        assert start.apply_all(map(parse_action, line)).seq == len(line) > 0
    if lesson.goal:
        assert sorted(lines_to(lesson.goal, table, table, len(solutions[0]))) == sorted(solutions)


@pytest.mark.parametrize(("name", "moves"), [("deal", []), ("move-before-you-deal", ["c1h"])])
def test_a_lesson_about_dealing_has_only_the_moves_that_it_says(name, moves):
    assert list(map(str, lesson_named(name).start.table.legal_moves())) == moves


def test_five_teach_the_rules_and_each_theme_has_one():
    assert [lesson.theme for lesson in lessons()[:5]] == [""] * 5
    assert sorted(lesson.theme for lesson in lessons()[5:]) == sorted(NAMES)


def test_a_lesson_is_done_once_and_the_list_leads_to_the_next(guest):
    for _ in range(2):
        guest.post("/api/v1/lessons/move-a-card/done/")

    assert learning(guest)["lessons"] == ["move-a-card"]
    assert 'href="/learn/lessons/move-a-run/">Next lesson' in guest.get("/learn/lessons/").text
    assert "You have done 1 of 13." in guest.get("/learn/").text
    assert error_of(guest.post("/api/v1/lessons/nothing/done/")) == (404, "not_found")
