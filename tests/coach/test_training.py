import sys

import numpy as np
import pytest

from games.coach import network
from games.coach.levels import Level
from games.coach.player import LEVEL_PARAMS, Coach
from games.coach.training import __main__ as training
from games.coach.training import calibration, loop
from games.engine import SUIT_COUNTS, position
from games.engine.visible import VisibleTable
from tests.solver.helpers import opening


@pytest.mark.slow
def test_a_short_training_run_learns_that_four_suits_are_harder_than_one(monkeypatch, tmp_path):
    monkeypatch.setattr(loop, "GAMES_A_TASK", 8)
    monkeypatch.setattr(loop, "BUDGET", (100, 100))
    monkeypatch.setattr(calibration, "GAMES", dict.fromkeys(SUIT_COUNTS, 6))
    monkeypatch.setitem(LEVEL_PARAMS, Level.MASTER, LEVEL_PARAMS[Level.EXPERT])
    file = tmp_path / "weights"
    monkeypatch.setattr(sys, "argv", ["training", "--rounds=2", f"--output={file}"])
    training.main()

    learnt = network.load(file)
    one, four = Coach(1, learnt), Coach(4, learnt)
    easy, hard = (
        coach.plan(
            VisibleTable.of(position(opening("42", coach.suits))), LEVEL_PARAMS[Level.MASTER]
        )
        for coach in (one, four)
    )
    assert easy.value > hard.value
    assert 1 > one.chance(easy) > four.chance(hard) > 0
    assert not np.array_equal(learnt.weights["rows"], network.load().weights["rows"])
