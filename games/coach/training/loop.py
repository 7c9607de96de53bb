"""The training loop: rounds of games, each learnt from while the next is played."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from games.coach.network import WEIGHTS, Weights
from games.coach.search import SearchParams
from games.coach.state import new_state
from games.coach.training.learner import GAMES_AT_ONCE, Learner
from games.coach.training.selfplay import Episode, play
from games.engine.rules import Rules

CORES = 2
GAMES_A_TASK = 100
# Four suits have the most to teach, and every daily has the classic rules.
TASKS = (
    *[(Rules.CLASSIC, 4)] * 6,
    (Rules.BICYCLE, 4),
    *[(Rules.CLASSIC, 2)] * 2,
    (Rules.CLASSIC, 1),
    *[(Rules.CLASSIC, 4)] * 6,
    (Rules.BICYCLE, 4),
    (Rules.CLASSIC, 2),
    (Rules.BICYCLE, 2),
    (Rules.BICYCLE, 1),
)
GAMES_A_ROUND = GAMES_A_TASK * len(TASKS)
REPLAY_GAMES = 50_000
PASSES = 4  # over each game, on average

# Each of these goes evenly, as a ratio, from the first round's figure to the last's.
BUDGET = (400, 1500)  # Cheap games teach the plain things as well as dear ones do.
RATE = (7e-4, 7e-5)
DECAY = (1.5, 0.2)
VALUE_WEIGHT = (5000, 15_000)
MARGIN = 400


class Round(NamedTuple):
    weights: Weights
    wins: float  # the share of its four-suit games


def train(rounds: int, seed: int) -> Iterator[Round]:
    weights = np.zeros(1, WEIGHTS)[0]
    replay: deque[Episode] = deque(maxlen=REPLAY_GAMES)
    learner = None
    with ThreadPoolExecutor(CORES) as pool:
        for number in range(rounds):
            budget, rate, decay, value_weight = (
                first * (last / first) ** (number / rounds)
                for first, last in (BUDGET, RATE, DECAY, VALUE_WEIGHT)
            )
            params = SearchParams(round(budget), MARGIN, round(value_weight))
            if learner:
                batches = PASSES * GAMES_A_ROUND // GAMES_AT_ONCE
                fitting = pool.submit(learner.fit, list(replay), batches, rate, decay)
            tasks = [
                pool.submit(_play_task, weights, params, rules, suits, (seed, number, task))
                for task, (rules, suits) in enumerate(TASKS)
            ]
            hardest = []
            for (_, suits), task in zip(TASKS, tasks, strict=True):
                replay += task.result()
                hardest += task.result() if suits == 4 else []
            if learner:
                fitting.result()
                weights = learner.rounded()
            else:
                learner = Learner(replay, np.random.default_rng(seed))
            yield Round(weights, float(np.mean([game.reward == 1 for game in hardest])))


def _play_task(
    weights: Weights, params: SearchParams, rules: Rules, suits: int, seed: tuple[int, ...]
) -> list[Episode]:
    state, rng = new_state(weights, suits), np.random.default_rng(seed)
    return [play(state, params, rules, rng) for _ in range(GAMES_A_TASK)]
