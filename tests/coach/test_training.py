import sys

import numpy as np

from games.coach import knowledge
from games.coach.levels import Level
from games.coach.player import MANNERS, Coach
from games.coach.scene import Scene
from games.coach.training import __main__ as training
from games.coach.training import course, odds
from games.engine import SUIT_COUNTS, position
from tests.solver.helpers import opening


def test_a_short_course_learns_that_four_suits_are_harder_than_one(monkeypatch, tmp_path):
    monkeypatch.setattr(course, "GAMES_A_SITTING", 8)
    monkeypatch.setattr(course, "BUDGET", (100, 100))
    monkeypatch.setattr(odds, "GAMES", dict.fromkeys(SUIT_COUNTS, 6))
    monkeypatch.setitem(MANNERS, Level.MASTER, MANNERS[Level.EXPERT])
    file = tmp_path / "weights"
    monkeypatch.setattr(sys, "argv", ["training", "--rounds=2", f"--output={file}"])
    training.main()

    learnt = knowledge.load(file)
    coach = Coach(learnt)
    easy, hard = (
        coach.plan(Scene.of(position(opening("42", suits)), suits), MANNERS[Level.MASTER])
        for suits in (1, 4)
    )
    assert easy.value > hard.value
    assert 1 > coach.chance(easy) > coach.chance(hard) > 0
    assert not np.array_equal(learnt.weights["rows"], knowledge.load().weights["rows"])
