import sys

import numpy as np
import pytest

from games.coach import network, player
from games.coach.levels import BEST
from games.coach.params import LEVEL_PARAMS
from games.coach.player import Coach
from games.coach.training import __main__ as training
from games.coach.training import calibration, loop
from games.coach.training.selfplay import play_games
from games.engine import SUIT_COUNTS, Rules, position
from games.engine.visible import VisibleTable
from tests.solver.helpers import opening

pytestmark = pytest.mark.slow
QUICK = LEVEL_PARAMS[BEST]._replace(budget=600)


def test_a_short_training_run_changes_the_weights_and_learns_the_odds(monkeypatch, tmp_path):
    monkeypatch.setattr(loop, "GAMES_A_TASK", 4)
    monkeypatch.setattr(loop, "BUDGET", (100, 100))
    monkeypatch.setattr(calibration, "GAMES", dict.fromkeys(SUIT_COUNTS, 6))
    monkeypatch.setitem(LEVEL_PARAMS, BEST, QUICK)
    file = tmp_path / "weights"
    monkeypatch.setattr(sys, "argv", ["training", "--rounds=2", f"--output={file}"])
    training.main()

    monkeypatch.setattr(player, "BEST_FILE", file)
    easy, hard = (
        coach.chance(coach.plan(VisibleTable.of(position(opening("42", coach.suits)))))
        for coach in (Coach(1, BEST), Coach(4, BEST))
    )
    assert 1 > easy > hard > 0
    learnt, house = (network.load(each).weights["rows"] for each in (file, network.HOUSE_FILE))
    assert not np.array_equal(learnt, house)


def test_taking_out_the_luck_keeps_the_mean_and_lessens_the_noise():
    weights = network.load(network.BEST_FILE).weights
    games = play_games(weights, QUICK, Rules.CLASSIC, 4, 200, np.random.default_rng(1))

    won, fair = np.array([(game.reward == 1, game.fair_results[0]) for game in games]).T
    assert abs((won - fair).mean()) < 3 * (won - fair).std() / len(games) ** 0.5
    assert fair.std() < 0.8 * won.std()
