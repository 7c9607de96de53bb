"""What a place on a daily's board earns."""

from collections.abc import Sequence
from typing import NamedTuple

from games.challenges.divisions import Division
from games.engine import Rules
from games.engine.rules import RUNS_TO_WIN

WIN = 100
# Half of a win must stay above the best loss: 20 + 7 * 4.
ALL_CARDS_TURNED = 20
RUN = 4

_FACE_DOWN = Rules.CLASSIC.face_down


class BoardFinish(NamedTuple):
    """What the points depend on, of a game on a board."""

    division: int
    runs: int
    hidden: int
    forfeited: bool = False

    @property
    def is_a_win(self) -> bool:
        """One that the standings count."""
        return self.runs == RUNS_TO_WIN and Division(self.division).earns_points

    @property
    def worth(self) -> int:
        """In parts of a point, as many as there are face-down cards, so that it is exact.

        It never grows down a board. So a run, which outranks any cards turned, includes them.
        """
        if not Division(self.division).earns_points:
            return 0
        if self.runs == RUNS_TO_WIN:
            return WIN * _FACE_DOWN
        if self.runs:
            return (ALL_CARDS_TURNED + RUN * self.runs) * _FACE_DOWN
        return ALL_CARDS_TURNED * (_FACE_DOWN - self.hidden)


def points_for(board: Sequence[BoardFinish]) -> list[int]:
    """For a board in its order. First place keeps all of its worth, and last place half.

    Games that are worth nothing take no place here, so adding them lifts nobody. A forfeited game
    earns nothing and is above nobody, but those who beat it have still beaten it. If they lost
    points with it, its player could overtake them.
    """
    above, below, points = 0, sum(bool(finish.worth) for finish in board), []
    for finish in board:
        worth = 0 if finish.forfeited else finish.worth
        below -= bool(finish.worth)
        whole = 2 * max(1, above + below)
        parts = whole * _FACE_DOWN
        points.append((worth * (whole - above) + parts - 1) // parts)
        above += bool(worth)
    return points
