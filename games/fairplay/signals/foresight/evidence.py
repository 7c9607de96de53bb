"""The running product of how lucky each new card was.

`python -m benchmarks.fit_foresight` writes weights.csv: for each suit count and feature, a natural
logarithm per weighting. Whatever it holds, the guarantee stands.
"""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from math import exp, log10
from pathlib import Path
from statistics import fmean

from games.engine import Action, GameState
from games.fairplay.signals.foresight.clues import Names, Observation, features, observe
from games.fairplay.signals.foresight.reveals import reveals

WEIGHTS_FILE = Path(__file__).with_name("weights.csv")


@dataclass(frozen=True, slots=True)
class Evidence:
    by_seq: tuple[float, ...]  # log10 after each action, from 0 at seq 0

    @property
    def peak(self) -> float:
        return max(self.by_seq)

    @property
    def final(self) -> float:
        """What a game adds to its player's total. Peaks must never be added up."""
        return self.by_seq[-1]


def weigh(opening: GameState, actions: Iterable[Action]) -> Evidence:
    """Raises a `Refusal` if the rules forbid one of the actions."""
    suits = opening.table.suit_count
    dealt, turned = ([1.0] * _weighting_count(suits) for _ in range(2))
    by_seq = [0.0]
    for shown in reveals(opening, actions):
        for draw in map(observe, shown):
            products = dealt if draw.dealt else turned
            for i, factor in enumerate(_factors(draw, suits)):
                products[i] *= factor
        # The average over every pairing of a weighting for dealt cards with one for turned cards:
        # a cheat may know the stock and not the columns, or the reverse.
        by_seq.append(log10(fmean(dealt) * fmean(turned)) if shown else by_seq[-1])
    return Evidence(tuple(by_seq))


def _weighting_count(suits: int) -> int:
    return len(next(iter(fitted_weights(suits).values())))


def _factors(draw: Observation, suits: int) -> list[float]:
    """Under each weighting, the drawn card's weight over the mean weight of the unseen cards."""
    unseen = sum(draw.copies.values())
    totals = [0.0] * _weighting_count(suits)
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
        return (1.0,) * _weighting_count(suits)
    return tuple(map(exp, map(sum, zip(*rows, strict=True))))


@cache
def fitted_weights(suits: int) -> dict[str, list[float]]:
    _header, *rows = csv.reader(WEIGHTS_FILE.read_text().splitlines())
    return {name: list(map(float, row)) for count, name, *row in rows if int(count) == suits}
