"""The fitted weights: for each suit count and feature, a natural logarithm per weighting.

`python -m benchmarks.fit_foresight` writes weights.csv. Whatever it holds, the guarantee stands.
"""

import csv
from functools import cache, lru_cache
from math import exp
from pathlib import Path

from games.fairplay.signals.foresight.clues import Names, Observation, features

WEIGHTS_FILE = Path(__file__).with_name("weights.csv")


def weighting_count(suits: int) -> int:
    return len(next(iter(fitted_weights(suits).values())))


def factors(draw: Observation, suits: int) -> list[float]:
    """Under each weighting, the drawn card's weight over the mean weight of the unseen cards."""
    unseen = sum(draw.copies.values())
    totals = [0.0] * weighting_count(suits)
    for clues, copies in draw.copies.items():
        for i, weight in enumerate(_weights(clues, draw.settings, suits)):
            totals[i] += copies * weight
    drawn = _weights(draw.drawn, draw.settings, suits)
    return [weight * unseen / total for weight, total in zip(drawn, totals, strict=True)]


@lru_cache(maxsize=4096)
def _weights(clues: Names, settings: Names, suits: int) -> tuple[float, ...]:
    fitted = fitted_weights(suits)
    rows = [fitted[name] for name in features(clues, settings) if name in fitted]
    if not rows:
        return (1.0,) * weighting_count(suits)
    return tuple(map(exp, map(sum, zip(*rows, strict=True))))


@cache
def fitted_weights(suits: int) -> dict[str, list[float]]:
    _header, *rows = csv.reader(WEIGHTS_FILE.read_text().splitlines())
    return {name: list(map(float, row)) for count, name, *row in rows if int(count) == suits}
