"""Fitting the network to lessons, by Adam on the log loss. This is `network.py` in floats."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numba import njit

from games.coach.features import FACTS, ONE_OF_THESE
from games.coach.network import CEILING, HEAD_BITS, HEADS, ROW_BITS, WEIGHTS, WIDTH, Weights
from games.coach.training.kinship import kinship
from games.coach.training.selfplay import Game, Lessons

GAMES_AT_ONCE = 64
TRACE = 0.55  # the lambda of TD(lambda)
_MOMENTUM, _MEMORY, _FLOOR = 0.9, 0.998, 1e-4  # Adam's
_AVERAGED = 0.05  # the share of all steps so far that the running average spans

Floats: TypeAlias = Any


class Learner:
    """Counts each fact by how much more often than usual it holds.

    Otherwise a step would move all the rows of a stop the same way, and their sum so far below zero
    that it never came back.
    """

    def __init__(self, sample: Sequence[Game], random: np.random.Generator) -> None:
        self._random, self._steps = random, 0
        self._rows, self._kin, self._shares = kinship()
        facts = [lesson["facts"][: lesson["count"]] for game in sample for lesson in game.lessons]
        counts = np.bincount(np.concatenate(facts), minlength=FACTS + HEADS)
        self._usual = (counts / len(facts)).astype(np.float32)

        self._traits = np.zeros((self._kin.max() + 2, WIDTH), np.float32)
        self._traits[: FACTS + HEADS] = random.normal(0, 0.02, (FACTS + HEADS, WIDTH))
        self._traits[FACTS : FACTS + HEADS] *= 2
        self._traits[-1] = 0.3  # the usual sum
        self._pull, self._mean, self._spread = np.zeros((3, *self._traits.shape), np.float32)
        self._weights, self._slope = np.zeros((2, FACTS + HEADS, WIDTH), np.float32)
        self._add_up()
        self._average = self._weights.copy()

    def study(self, games: Sequence[Game], batches: int, rate: float, doubt: float) -> None:
        """Learn from games drawn at random.

        `doubt` draws each trait toward zero. Without it the network learns the luck of these games
        by heart, and plays no better than the costs alone.
        """
        slope, pull = self._slope, self._pull
        doubts = np.full((len(pull), 1), doubt, np.float32)
        doubts[FACTS : FACTS + HEADS] = 0
        for _ in range(batches):
            self._steps += 1
            slope[:] = 0
            for number in self._random.integers(len(games), size=GAMES_AT_ONCE):
                _find_slope(self._weights, *games[number], slope)
            of_usual_sum = slope[ONE_OF_THESE].sum(axis=0)
            slope -= np.outer(self._usual, of_usual_sum)
            _gather(self._kin, self._rows, self._shares, slope, pull)
            pull += doubts * self._traits
            pull[-1] = of_usual_sum
            step = rate * (1 - _MEMORY**self._steps) ** 0.5
            _descend(self._traits, pull, self._mean, self._spread, step)
            self._add_up()
        share = np.float32(min(1, batches / (_AVERAGED * self._steps)))
        self._average += share * (self._weights - self._average)

    def rounded(self) -> Weights:
        """The weights to play with. The running average is steadier than the latest."""
        weights = np.zeros(1, WEIGHTS)[0]
        weights["rows"] = np.rint(self._average[:FACTS] * (1 << ROW_BITS))
        weights["heads"] = np.rint(self._average[FACTS:] * (1 << HEAD_BITS))
        return weights

    def _add_up(self) -> None:
        weights = self._weights
        _gather(self._rows, self._kin, self._shares, self._traits, weights)
        weights[ONE_OF_THESE] += self._traits[-1] - np.einsum("r,ri->i", self._usual, weights)


@njit(nogil=True, fastmath=True, cache=True)  # type: ignore[untyped-decorator]
def _gather(targets: Any, sources: Any, shares: Floats, given: Floats, sums: Floats) -> None:
    """A product with a sparse matrix."""
    sums[:] = 0
    for entry in range(len(shares)):
        total, row, share = sums[targets[entry]], given[sources[entry]], shares[entry]
        for i in range(WIDTH):
            total[i] += share * row[i]


@njit(nogil=True, fastmath=True, cache=True)  # type: ignore[untyped-decorator]
def _find_slope(weights: Floats, lessons: Lessons, worth: float, slope: Floats) -> None:
    """A lesson's target blends the next one's guess with that one's target."""
    level, pull = np.empty(WIDTH, np.float32), np.empty(WIDTH, np.float32)
    zero, ceiling, target = np.float32(0), np.float32(CEILING), worth
    for lesson in lessons[::-1]:
        first, second = FACTS + lesson.heads[0], FACTS + lesson.heads[1]
        level[:] = 0
        for fact in lesson.facts[: lesson.count]:
            row = weights[fact]
            for i in range(WIDTH):
                level[i] += row[i]
        value = zero
        for i in range(WIDTH):
            level[i] = min(max(level[i], zero), ceiling)
            value += level[i] * level[i] * (weights[first, i] + weights[second, i])

        guess = 1 / (1 + np.exp(-value))
        miss, target = np.float32(guess - target), TRACE * target + (1 - TRACE) * guess
        for i in range(WIDTH):
            slope[first, i] += miss * level[i] * level[i]
            slope[second, i] += miss * level[i] * level[i]
            pull[i] = 2 * miss * level[i] * (weights[first, i] + weights[second, i])
        for fact in lesson.facts[: lesson.count]:
            row = slope[fact]
            for i in range(WIDTH):
                row[i] += pull[i]


@njit(nogil=True, fastmath=True, cache=True, error_model="numpy")  # type: ignore[untyped-decorator]
def _descend(weights: Floats, slope: Floats, mean: Floats, spread: Floats, rate: float) -> None:
    fading, forgetting = np.float32(1 - _MOMENTUM), np.float32(1 - _MEMORY)
    step, floor = np.float32(rate), np.float32(_FLOOR)
    tiny = np.float32(1e-12)  # keeps an idle row's moments from the slow, subnormal numbers
    for row in range(len(weights)):
        for i in range(WIDTH):
            pull = slope[row, i] + tiny
            mean[row, i] += fading * (pull - mean[row, i])
            spread[row, i] += forgetting * (pull * pull - spread[row, i])
            weights[row, i] -= step * mean[row, i] / np.sqrt(spread[row, i] + floor)
