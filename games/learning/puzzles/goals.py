"""What a puzzle asks for, and whether a line of moves does it. The engine is the judge."""

from collections.abc import Sequence
from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import Action, GameState, Move, Position
from games.engine.cards import CARDS_BY_NAME
from games.engine.column import Column
from games.engine.table import Table
from games.learning.errors import LineTooLong, NotAMove

# A line ends at the first card that it turns, so any card will do for those that are hidden.
_HIDDEN = (CARDS_BY_NAME["KS"],)


class Goal(StrEnum):
    TURN = "turn"
    EMPTY = "empty"
    COMPLETE = "complete"

    def is_reached(self, start: Table, end: Table) -> bool:
        match self:
            case Goal.TURN:
                return end.face_down < start.face_down
            case Goal.EMPTY:
                return sum(map(bool, end.columns)) < sum(map(bool, start.columns))
            case Goal.COMPLETE:
                return len(end.runs) > len(start.runs)


def state_of(position: Position) -> GameState:
    columns = (
        Column(_HIDDEN * each["hidden"], tuple(CARDS_BY_NAME[name] for name in each["cards"]))
        for each in position["columns"]
    )
    return GameState(Table(tuple(columns), _HIDDEN * position["stock"], tuple(position["runs"])))


def solves(position: Position, goal: Goal, moves: int, line: Sequence[Action]) -> bool:
    """Raises a `Refusal` for a line that is no attempt at all."""
    if len(line) > moves:
        words = ngettext(
            "This puzzle allows only %(count)s move.",
            "This puzzle allows only %(count)s moves.",
            moves,
        )
        raise LineTooLong(words % {"count": moves})
    start = state = state_of(position)
    for action in line:
        if not isinstance(action, Move):
            raise NotAMove
        if state.shows_more_than(start):
            raise LineTooLong(_("A puzzle ends at the first card that turns up."))
        state = state.apply(action)
    return goal.is_reached(start.table, state.table)
