"""Feature factorization, so that a rare feature learns from those like it.

In training, a row of weights is the sum of several factors: its own, its kind's, and one for each
of its parts. The rows that are played with have these added up.
"""

from collections.abc import Hashable, Iterator
from itertools import product

import numpy as np

from games.coach.features import FEATURES, SHAPES, SPANS
from games.coach.network import HEADS
from games.engine.cards import KING
from games.search.jit import Array

_RANKS_OF_SPAN = [(high, low) for high in range(KING) for low in range(high + 1)]


def factorize() -> tuple[Array, Array, Array]:
    """Rows, their factors, and their shares of those. A row's own factor has the row's number."""
    entries = [(row, row, 1.0) for row in range(FEATURES + HEADS)]
    numbers: dict[Hashable, int] = {}
    features = (
        (kind, zip(sizes, values, strict=True))
        for kind, sizes in enumerate(SHAPES)
        for values in product(*map(range, sizes))
    )
    for row, (kind, parts) in enumerate(features):
        for factor, share in _factors(parts):
            number = numbers.setdefault((kind, factor), FEATURES + HEADS + len(numbers))
            entries.append((row, number, share))
    rows, factors, shares = zip(*entries, strict=True)
    return np.array(rows), np.array(factors), np.array(shares, np.float32)


def _factors(parts: Iterator[tuple[int, int]]) -> Iterator[tuple[Hashable, float]]:
    yield "kind", 0.25
    for part, (size, value) in enumerate(parts):
        if size == SPANS:
            high, low = _RANKS_OF_SPAN[value]
            yield (part, "length", high - low), 1
            yield (part, "long"), (high - low) / 4
        else:
            yield (part, value), 1
            yield (part, "more"), value / 4 if size < KING else 2 * value / size - 1
