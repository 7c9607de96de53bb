"""What facts have in common, so that a rare one learns from its kin.

In training, a row of weights is the sum of several traits: its own, its kind's, and one for each
of its parts. The rows that are played with have these added up.
"""

from collections.abc import Hashable, Iterator
from itertools import product
from typing import Any

import numpy as np

from games.coach.features import FACTS, PARTS, SPANS
from games.coach.network import HEADS
from games.engine.cards import KING

_RANKS_OF_SPAN = [(high, low) for high in range(KING) for low in range(high + 1)]


def kinship() -> tuple[Any, Any, Any]:
    """Rows, their traits, and their shares of those. A row's own trait has the row's number."""
    entries = [(row, row, 1.0) for row in range(FACTS + HEADS)]
    numbers: dict[Hashable, int] = {}
    facts = (
        (kind, zip(sizes, values, strict=True))
        for kind, sizes in enumerate(PARTS)
        for values in product(*map(range, sizes))
    )
    for row, (kind, parts) in enumerate(facts):
        for trait, share in _traits(parts):
            number = numbers.setdefault((kind, trait), FACTS + HEADS + len(numbers))
            entries.append((row, number, share))
    rows, traits, shares = zip(*entries, strict=True)
    return np.array(rows), np.array(traits), np.array(shares, np.float32)


def _traits(parts: Iterator[tuple[int, int]]) -> Iterator[tuple[Hashable, float]]:
    yield "kind", 0.25
    for part, (size, value) in enumerate(parts):
        if size == SPANS:
            high, low = _RANKS_OF_SPAN[value]
            yield (part, "length", high - low), 1
            yield (part, "long"), (high - low) / 4
        else:
            yield (part, value), 1
            yield (part, "more"), value / 4 if size < KING else 2 * value / size - 1
