"""The running product of how lucky each new card was."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import log10
from statistics import fmean

from games.engine import Action, GameState
from games.fairplay.signals.foresight.clues import observe
from games.fairplay.signals.foresight.reveals import reveals
from games.fairplay.signals.foresight.weights import factors, weighting_count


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
    dealt, turned = ([1.0] * weighting_count(suits) for _ in range(2))
    by_seq = [0.0]
    for shown in reveals(opening, actions):
        for draw in map(observe, shown):
            products = dealt if draw.dealt else turned
            for i, factor in enumerate(factors(draw, suits)):
                products[i] *= factor
        # The average over every pairing of a weighting for dealt cards with one for turned cards:
        # a cheat may know the stock and not the columns, or the reverse.
        by_seq.append(log10(fmean(dealt) * fmean(turned)) if shown else by_seq[-1])
    return Evidence(tuple(by_seq))
