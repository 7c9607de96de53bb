"""Shorthand for puzzles and exercises."""

from games.engine import position
from games.learning.actions.new_exercises import set_next_exercises
from games.learning.lessons import lesson_named
from games.learning.models import Puzzle
from games.reviews.actions.grading import grade_next_game
from tests.support import play, resign, start_practice

# A suit is completed by either of these. The last line is legal, but leads nowhere.
SOLUTION, OTHER_SOLUTION, MISS = "d1e d4b f4b", "d1e f4d d8b", "d1e f4d d6h"


def make_puzzle(**fields):
    usual = {
        "suits": 2,
        "goal": "complete",
        "position": position(lesson_named("look-for-a-whole-suit").start),
        "solution": SOLUTION,
        "tags": {},
        "rating": 1000,
        "deviation": 200,
    }
    return Puzzle.objects.create(**usual | fields)


def attempt(api, puzzle, actions):
    return api.post(f"/api/v1/puzzles/{puzzle.public_id}/attempt/", {"actions": actions})


def learning(api):
    return api.get("/api/v1/learning/").json()


def blunder(api):
    """A game that deals at once, graded and made into exercises. Returns the first of those."""
    resign(api, play(api, start_practice(api, suits=2, seed="42"), ["deal", "deal"]))
    while grade_next_game() or set_next_exercises():
        pass
    return learning(api)["exercises"][0]
