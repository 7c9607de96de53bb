"""Fitting the value to how often Master goes on to win, by logistic regression."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
from tqdm import tqdm

from games.coach.levels import Level
from games.coach.network import Network, Weights, predictors
from games.coach.player import Coach
from games.coach.training.loop import CORES
from games.engine import SUIT_COUNTS, GameState, Rules, Status, shuffle

GAMES = {1: 600, 2: 900, 4: 1200}  # by suit count
_NEWTON_STEPS = 20
_RIDGE = 1.0  # keeps the fit finite when hardly a game is lost

Example = tuple[tuple[float, ...], bool]


def measure(weights: Weights) -> Any:
    """The odds of a `Network`."""
    odds = []
    with ThreadPoolExecutor(CORES) as pool:
        for suits in SUIT_COUNTS:
            games = pool.map(partial(_examples, weights, suits), range(GAMES[suits]))
            shown = tqdm(games, f"odds in {suits}-suit games", GAMES[suits], unit="game")
            odds.append(_fit([example for game in shown for example in game]))
    return np.array(odds)


def _examples(weights: Weights, suits: int, number: int) -> list[Example]:
    """The predictors at each of Master's plans in one game, and whether it won."""
    opening = GameState.start(Rules.CLASSIC, shuffle(f"odds-{number}", suits))
    plans = list(Coach(suits, Network(weights, odds=None)).play(opening, Level.MASTER))
    is_won = plans[-1][1].status is Status.WON
    undecided = (plan for plan, _ in plans if not plan.end.is_won)
    return [(predictors(plan.value, plan.end.unseen), is_won) for plan in undecided]


def _fit(known: list[Example]) -> Any:
    given, won = (np.array(column, float) for column in zip(*known, strict=True))
    odds = np.zeros(given.shape[1])
    for _ in range(_NEWTON_STEPS):
        guess = (1 + np.tanh(given @ odds / 2)) / 2
        curve = (given.T * (guess * (1 - guess))) @ given + _RIDGE * np.eye(len(odds))
        odds += np.linalg.solve(curve, given.T @ (won - guess) - _RIDGE * odds)
    return odds
