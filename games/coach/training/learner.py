"""Fitting the network to samples, by Adam on the log loss. It mirrors `evaluation.py`."""

from collections.abc import Sequence

import numpy as np
from numba import njit

from games.coach.features import FEATURES, ONE_HOT
from games.coach.network import CEILING, HEAD_BITS, HEADS, ROW_BITS, WEIGHTS, WIDTH, Weights
from games.coach.training.factors import factorize
from games.coach.training.selfplay import Episode
from games.search.jit import Array

GAMES_AT_ONCE = 64
LAMBDA = 0.7  # of TD(lambda)
_BETA1, _BETA2, _EPSILON = 0.9, 0.998, 1e-4  # Adam's
_AVERAGED = 0.25  # the share of all steps so far that the running average spans

# In floats, so another processor learns other weights, of like strength.
_fast = njit(nogil=True, fastmath=True, cache=True, error_model="numpy")


class Learner:
    """Counts each feature by how much more often than usual it holds.

    Otherwise a step would move all the rows of a node the same way, and their sum so far below zero
    that it never came back. What it learns is a change to the weights that it starts from.
    """

    def __init__(self, start: Weights, games: Sequence[Episode], rng: np.random.Generator) -> None:
        rows, heads = start["rows"] / (1 << ROW_BITS), start["heads"] / (1 << HEAD_BITS)
        self._start = np.concatenate([rows, heads]).astype(np.float32)
        self._rng, self._steps = rng, 0
        self._rows, self._columns, self._shares = factorize()
        features = [each["features"][: each["count"]] for game in games for each in game.samples]
        counts = np.bincount(np.concatenate(features), minlength=FEATURES + HEADS)
        self._usual = (counts / len(features)).astype(np.float32)

        self._factors = np.zeros((self._columns.max() + 2, WIDTH), np.float32)  # last: the bias
        self._pull, self._mean, self._variance = np.zeros((3, *self._factors.shape), np.float32)
        self._weights, self._grad = np.zeros((2, FEATURES + HEADS, WIDTH), np.float32)
        self._add_up()
        self._average = self._weights.copy()

    def fit(self, games: Sequence[Episode], batches: int, rate: float, decay: float) -> None:
        """Learn from games drawn at random.

        `decay` draws each factor toward zero. Without it the network learns the luck of these games
        by heart, and plays no better than the costs alone.
        """
        grad, pull = self._grad, self._pull
        decays = np.full((len(pull), 1), decay, np.float32)
        decays[FEATURES : FEATURES + HEADS] = 0
        for _ in range(batches):
            self._steps += 1
            grad[:] = 0
            for number in self._rng.integers(len(games), size=GAMES_AT_ONCE):
                _add_gradient(self._weights, *games[number], grad)
            of_usual_sum = grad[ONE_HOT].sum(axis=0)
            grad -= np.outer(self._usual, of_usual_sum)
            _gather(self._columns, self._rows, self._shares, grad, pull)
            pull += decays * self._factors
            pull[-1] = of_usual_sum
            step = rate * (1 - _BETA2**self._steps) ** 0.5
            _adam_step(self._factors, pull, self._mean, self._variance, step)
            self._add_up()
        share = np.float32(min(1, batches / (_AVERAGED * self._steps)))
        self._average += share * (self._weights - self._average)

    def rounded(self) -> Weights:
        """The weights to play with. The running average is steadier than the latest."""
        weights = np.zeros(1, WEIGHTS)[0]
        weights["rows"] = np.rint(self._average[:FEATURES] * (1 << ROW_BITS))
        weights["heads"] = np.rint(self._average[FEATURES:] * (1 << HEAD_BITS))
        return weights

    def _add_up(self) -> None:
        weights = self._weights
        _gather(self._rows, self._columns, self._shares, self._factors, weights)
        weights[ONE_HOT] += self._factors[-1] - np.einsum("r,ri->i", self._usual, weights)
        weights += self._start


@_fast  # type: ignore[untyped-decorator]
def _gather(targets: Array, sources: Array, shares: Array, given: Array, sums: Array) -> None:
    """A product with a sparse matrix."""
    sums[:] = 0
    for entry in range(len(shares)):
        total, row, share = sums[targets[entry]], given[sources[entry]], shares[entry]
        for i in range(WIDTH):
            total[i] += share * row[i]


@_fast  # type: ignore[untyped-decorator]
def _add_gradient(weights: Array, samples: Array, reward: float, grad: Array) -> None:
    """A sample's target blends the next one's guess with that one's target, less luck."""
    level, pull = np.empty(WIDTH, np.float32), np.empty(WIDTH, np.float32)
    zero, ceiling, target = np.float32(0), np.float32(CEILING), reward
    for sample in samples[::-1]:
        first, second = FEATURES + sample.heads[0], FEATURES + sample.heads[1]
        level[:] = 0
        for feature in sample.features[: sample.count]:
            row = weights[feature]
            for i in range(WIDTH):
                level[i] += row[i]
        value = zero
        for i in range(WIDTH):
            level[i] = min(max(level[i], zero), ceiling)
            value += level[i] * level[i] * (weights[first, i] + weights[second, i])

        target -= sample.luck
        guess = 1 / (1 + np.exp(-value))
        miss, target = np.float32(guess - target), LAMBDA * target + (1 - LAMBDA) * guess
        for i in range(WIDTH):
            grad[first, i] += miss * level[i] * level[i]
            grad[second, i] += miss * level[i] * level[i]
            pull[i] = 2 * miss * level[i] * (weights[first, i] + weights[second, i])
        for feature in sample.features[: sample.count]:
            row = grad[feature]
            for i in range(WIDTH):
                row[i] += pull[i]


@_fast  # type: ignore[untyped-decorator]
def _adam_step(weights: Array, grad: Array, mean: Array, variance: Array, rate: float) -> None:
    fading, forgetting = np.float32(1 - _BETA1), np.float32(1 - _BETA2)
    step, floor = np.float32(rate), np.float32(_EPSILON)
    tiny = np.float32(1e-12)  # keeps an idle row's moments from the slow, subnormal numbers
    for row in range(len(weights)):
        for i in range(WIDTH):
            pull = grad[row, i] + tiny
            mean[row, i] += fading * (pull - mean[row, i])
            variance[row, i] += forgetting * (pull * pull - variance[row, i])
            weights[row, i] -= step * mean[row, i] / np.sqrt(variance[row, i] + floor)
