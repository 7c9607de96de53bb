"""Evidence over a player's games, such that honest ones build up no credit to spend.

A plain product sinks with every honest game, and a cheat could then win for weeks before it came
back up. This is the mean of the products from every starting game, under weights that sum to 1.
Each product has a mean of at most 1 for an honest player, so their mean does too, and by Ville's
inequality it ever reaches N in at most 1 career of N.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import accumulate
from math import floor, log10
from typing import NamedTuple

LARGEST_ODDS = 12
# Half of the weight is on starts within this many games, and the rest on later ones.
_HALFWAY = 100


class Career(NamedTuple):
    """All as log10."""

    by_game: list[float]  # after each game, from 0 before the first
    peak: float

    @property
    def games(self) -> int:
        return len(self.by_game) - 1

    @property
    def latest(self) -> float:
        return self.by_game[-1]


def career(games: Iterable[tuple[float, float]]) -> Career:
    """From each game's own evidence in order, as log10: at its end, and at its peak."""
    by_game, highest, started = [0.0], 0.0, float("-inf")
    for number, (final, peak) in enumerate(games, 1):
        unstarted = log10(_HALFWAY / (_HALFWAY + number))
        started = _sum(started, unstarted - log10(_HALFWAY + number - 1))
        highest = max(highest, _sum(started + peak, unstarted)) if peak > 0 else highest
        started += final
        by_game.append(_sum(started, unstarted))
    return Career(by_game, highest)


def mean_of(careers: Iterable[tuple[Career, float]]) -> Career:
    """Of several ways to read the same games, with weights that sum to 1. The bound still holds."""
    weighed = ([value + log10(weight) for value in each.by_game] for each, weight in careers)
    by_game = [round(reduce(_sum, values), 12) for values in zip(*weighed, strict=True)]
    return Career(by_game, max(0.0, *by_game))


def best_spell(evidence: Sequence[float]) -> int:
    """How many of the latest games add up to most. It is at least 1."""
    sums = list(accumulate(reversed(evidence)))
    return sums.index(max(sums)) + 1


def count_dailies(games: int) -> str:
    return "1 daily" if games == 1 else f"{games:,} dailies"


def odds(evidence: float) -> int:
    """Rounded down to two figures, so that "at most 1 in" stays true."""
    whole = floor(10 ** min(evidence, LARGEST_ODDS))
    return whole - whole % int(10 ** max(0, len(str(whole)) - 2))


def _sum(one: float, other: float) -> float:
    """Of two numbers given as log10, either of which may be too large for a float."""
    return max(one, other) + log10(1 + 10 ** -abs(one - other))
