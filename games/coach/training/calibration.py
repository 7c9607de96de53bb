"""Fitting the value to how often `best` goes on to win, by logistic regression."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
from tqdm import tqdm

from games.coach.levels import BEST
from games.coach.network import Weights, predictors
from games.coach.params import LEVEL_PARAMS
from games.coach.training.loop import CORES
from games.coach.training.selfplay import Episode, play_games
from games.engine import SUIT_COUNTS, Rules

GAMES = {1: 200, 2: 400, 4: 350}  # by suit count
_NEWTON_STEPS = 20
_RIDGE = 1.0  # keeps the fit finite when hardly a game is lost


def measure(weights: Weights, seed: int) -> Any:
    """The odds of a `Network`."""
    odds = []
    with ThreadPoolExecutor(CORES) as pool:
        for suits in SUIT_COUNTS:
            play = partial(play_games, weights, LEVEL_PARAMS[BEST], Rules.CLASSIC, suits, 1)
            games = pool.map(play, np.random.default_rng((seed, 0, suits)).spawn(GAMES[suits]))
            shown = tqdm(games, f"odds in {suits}-suit games", GAMES[suits], unit="game")
            odds.append(_fit([game for [game] in shown]))
    return np.array(odds)


def _fit(games: list[Episode]) -> Any:
    samples = np.concatenate([game.samples[["value", "unseen"]] for game in games])
    given = np.array([predictors(int(value), int(unseen)) for value, unseen in samples])
    won = np.concatenate([game.fair_results for game in games])
    odds = np.zeros(given.shape[1])
    for _ in range(_NEWTON_STEPS):
        guess = (1 + np.tanh(given @ odds / 2)) / 2
        curve = (given.T * (guess * (1 - guess))) @ given + _RIDGE * np.eye(len(odds))
        odds += np.linalg.solve(curve, given.T @ (won - guess) - _RIDGE * odds)
    return odds
