"""A trained network: its weights, and how to read its value as a chance of winning."""

import math
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from games.coach.features import FEATURES
from games.engine.cards import PACK_SIZE, SUIT_COUNTS
from games.engine.rules import MAX_DEALS
from games.search.jit import struct

HOUSE_FILE = Path(__file__).with_name("house.npz")  # frozen, because ratings rest on it
BEST_FILE = Path(__file__).with_name("best.npz")
WIDTH = 128  # of its one hidden layer
HEADS = len(SUIT_COUNTS) + 2 * (MAX_DEALS + 1)
ROW_BITS = 10  # binary places of a row's weights
HEAD_BITS = 12
VALUE_BITS = ROW_BITS + HEAD_BITS
CEILING = 4  # for a sum
_LEAST_DOUBT = 0.001  # so that only a decided game is rounded to 0 or 1

WEIGHTS = struct(rows=(np.int16, (FEATURES, WIDTH)), heads=(np.int16, (HEADS, WIDTH)))
Weights = Any


class Network(NamedTuple):
    weights: Weights
    odds: Any  # for each suit count, what each of the `predictors` adds to the log of the odds

    def chance(self, value: int, unseen: int, suits: int) -> float:
        terms = zip(self.odds[SUIT_COUNTS.index(suits)], predictors(value, unseen), strict=True)
        chance = (1 + math.tanh(math.fsum(weight * term for weight, term in terms) / 2)) / 2
        return min(max(chance, _LEAST_DOUBT), 1 - _LEAST_DOUBT)

    def write(self, file: Path) -> None:
        rows, heads = self.weights["rows"], self.weights["heads"]
        with file.open("wb") as output:
            np.savez_compressed(output, rows=rows, heads=heads, odds=self.odds)


def predictors(value: int, unseen: int) -> tuple[float, ...]:
    """The value needs correcting in two ways.

    It flatters a poor table, since a loss earns a little in training. And it was learnt from
    shorter searches than those of `best`, which gains on them while there are cards to come.
    """
    level, to_come = value / (1 << VALUE_BITS), unseen / PACK_SIZE
    return 1, level, min(level + 1, 0), to_come, level * to_come


@cache
def load(file: Path) -> Network:
    weights = np.zeros(1, WEIGHTS)[0]
    with np.load(file) as stored:
        weights["rows"], weights["heads"] = stored["rows"], stored["heads"]
        return Network(weights, stored["odds"])
