"""The course of training: rounds of games, each studied while the next is played."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from games.coach.network import WEIGHTS, Weights
from games.coach.search import MIND, Manner
from games.coach.training.learner import GAMES_AT_ONCE, Learner
from games.coach.training.selfplay import Game, play
from games.engine.rules import Rules

CORES = 2
GAMES_A_SITTING = 100
# Four suits have the most to teach, and every daily has the classic rules.
SITTINGS = (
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
GAMES_A_ROUND = GAMES_A_SITTING * len(SITTINGS)
GAMES_REMEMBERED = 50_000
READINGS = 4  # of each game, on average

# Each of these goes evenly, as a ratio, from the first round's figure to the last's.
BUDGET = (400, 1500)  # Cheap games teach the plain things as well as dear ones do.
RATE = (7e-4, 7e-5)
DOUBT = (1.5, 0.2)
TRUST = (5000, 15_000)
MARGIN = 400


class Round(NamedTuple):
    weights: Weights
    wins: float  # the share of its four-suit games


def train(rounds: int, seed: int) -> Iterator[Round]:
    weights = np.zeros(1, WEIGHTS)[0]
    memory: deque[Game] = deque(maxlen=GAMES_REMEMBERED)
    learner = None
    with ThreadPoolExecutor(CORES) as pool:
        for number in range(rounds):
            budget, rate, doubt, trust = (
                first * (last / first) ** (number / rounds)
                for first, last in (BUDGET, RATE, DOUBT, TRUST)
            )
            manner = Manner(round(budget), MARGIN, round(trust), haste=0)
            if learner:
                batches = READINGS * GAMES_A_ROUND // GAMES_AT_ONCE
                study = pool.submit(learner.study, list(memory), batches, rate, doubt)
            sittings = [
                pool.submit(_sit, weights, manner, rules, suits, (seed, number, sitting))
                for sitting, (rules, suits) in enumerate(SITTINGS)
            ]
            hardest = []
            for (_, suits), sitting in zip(SITTINGS, sittings, strict=True):
                memory += sitting.result()
                hardest += sitting.result() if suits == 4 else []
            if learner:
                study.result()
                weights = learner.rounded()
            else:
                learner = Learner(memory, np.random.default_rng(seed))
            yield Round(weights, float(np.mean([game.worth == 1 for game in hardest])))


def _sit(
    weights: Weights, manner: Manner, rules: Rules, suits: int, seed: tuple[int, ...]
) -> list[Game]:
    mind, random = np.zeros(1, MIND)[0], np.random.default_rng(seed)
    mind["weights"] = weights
    return [play(mind, manner, rules, suits, random) for _ in range(GAMES_A_SITTING)]
