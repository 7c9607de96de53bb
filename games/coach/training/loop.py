"""The training loop: rounds of games, each learnt from while the next is played."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean
from typing import NamedTuple

import numpy as np

from games.coach.levels import BEST
from games.coach.network import HOUSE_FILE, Weights, load
from games.coach.params import LEVEL_PARAMS
from games.coach.training.learner import GAMES_AT_ONCE, Learner
from games.coach.training.selfplay import Episode, play_games
from games.engine import SUIT_COUNTS, Rules

CORES = 2
GAMES_A_TASK = 25
# The house learnt mostly from four suits, so two have the most to teach. Dailies are classic.
TASKS = (
    *[(Rules.CLASSIC, 2)] * 10,
    *[(Rules.CLASSIC, 4)] * 7,
    *[(Rules.CLASSIC, 1)] * 2,
    (Rules.BICYCLE, 4),
)
GAMES_A_ROUND = GAMES_A_TASK * len(TASKS)
REPLAY_GAMES = 50_000
PASSES = 10  # over each game, on average

# Each of these goes evenly, as a ratio, from the first round's figure to the last's.
BUDGET = (2000, 4000)  # Cheap games teach the plain things as well as dear ones do.
RATE = (7e-5, 2e-5)
DECAY = (2, 0.3)


class Round(NamedTuple):
    weights: Weights
    wins: dict[int, float]  # the share of its games, by suit count, with their luck taken out


def train(rounds: int, seed: int) -> Iterator[Round]:
    weights = load(HOUSE_FILE).weights
    replay: deque[Episode] = deque(maxlen=REPLAY_GAMES)
    learner = None
    with ThreadPoolExecutor(CORES) as pool:
        for number in range(rounds):
            budget, rate, decay = (
                first * (last / first) ** (number / rounds) for first, last in (BUDGET, RATE, DECAY)
            )
            params = LEVEL_PARAMS[BEST]._replace(budget=round(budget))
            if learner:
                batches = PASSES * GAMES_A_ROUND // GAMES_AT_ONCE
                fitting = pool.submit(learner.fit, list(replay), batches, rate, decay)
            rngs = np.random.default_rng((seed, number)).spawn(len(TASKS))
            tasks = [
                pool.submit(play_games, weights, params, rules, suits, GAMES_A_TASK, rng)
                for (rules, suits), rng in zip(TASKS, rngs, strict=True)
            ]
            results: dict[int, list[float]] = {suits: [] for suits in SUIT_COUNTS}
            for (_, suits), task in zip(TASKS, tasks, strict=True):
                replay += task.result()
                results[suits] += (float(game.fair_results[0]) for game in task.result())
            if learner:
                fitting.result()
                weights = learner.rounded()
            else:
                learner = Learner(weights, replay, np.random.default_rng(seed))
            yield Round(weights, {suits: fmean(each) for suits, each in results.items()})
