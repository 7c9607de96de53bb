"""What a place on a daily's board earns."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from games.engine import Rules
from games.engine.rules import RUNS_TO_WIN

WIN = 100
# Half of a win must stay above the best loss: 20 + 7 * 4.
ALL_CARDS_TURNED = 20
RUN = 4

_FACE_DOWN = Rules.CLASSIC.face_down


class Result(NamedTuple):
    assisted: bool
    runs: int
    hidden: int

    @property
    def worth(self) -> Fraction:
        """It never grows down a board. So a run, which outranks any cards turned, includes them."""
        if self.assisted:
            return Fraction(0)
        if self.runs:
            return Fraction(WIN if self.runs == RUNS_TO_WIN else ALL_CARDS_TURNED + RUN * self.runs)
        return Fraction(ALL_CARDS_TURNED * (_FACE_DOWN - self.hidden), _FACE_DOWN)


def points_for(board: Sequence[Result]) -> list[int]:
    """For a board in its order. First place keeps all of its worth, and last place half.

    Games that are worth nothing take no place here, so adding them lifts nobody.
    """
    steps = max(1, sum(result.worth > 0 for result in board) - 1)
    return [
        ceil(result.worth * (1 - Fraction(place, 2 * steps))) for place, result in enumerate(board)
    ]
