"""The weights by which the search tells a promising grid from a poor one."""

from dataclasses import asdict, astuple, dataclass, replace
from random import Random

MAX_WEIGHT = 100
SPREAD = 0.2  # of a varied weight, in doublings
CAUTION_SPREAD = 0.4


@dataclass(frozen=True, slots=True)
class Style:
    # What counts as mess, in breaks. A run on a higher card that it does not fit is 1.
    off_suit: float = 1.1  # a run on a card that it fits, of another suit
    inverted: float = 1.05  # a run on a card no higher than its own head
    king: float = 1.0  # a king on any card
    grounded: float = 0.8  # a run at the bottom of a column, unless a king heads it
    empty: float = 0.8  # taken off for an empty column
    shallow: float = 0.3  # taken off for a column of one run, fading as it deepens
    join: float = 0.55  # taken off for each run that could join its parent now

    # How many actions it is worth spending to clear one break.
    caution: float = 0.23  # at the opening, per suit; more wins more often, with longer lines
    alarm: float = 0.25  # how steeply caution grows with the mess
    urgency: float = 0.2  # how steeply it grows with each deal

    foresight: float = 0.85  # actions saved by a parent in place for the next row; 0 never looks

    def __post_init__(self) -> None:
        if not all(abs(weight) <= MAX_WEIGHT for weight in astuple(self)):
            raise ValueError(f"Each weight must be between -{MAX_WEIGHT} and {MAX_WEIGHT}.")

    def scaled(self, caution: float) -> "Style":
        """This style with `caution` times the caution."""
        return replace(self, caution=_bounded(self.caution * caution))

    def varied(self, random: Random) -> "Style":
        """A style near this one, to lead a search elsewhere. A weight of 0 stays 0."""
        weights = {
            name: _bounded(weight * 2 ** random.gauss(0, SPREAD))
            for name, weight in asdict(self).items()
        }
        return Style(**weights).scaled(2 ** random.gauss(0, CAUTION_SPREAD))


def _bounded(weight: float) -> float:
    return max(-MAX_WEIGHT, min(weight, MAX_WEIGHT))


DEFAULT = Style()
