"""A copied stretch of moves, lined up with its source."""

from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from games.fairplay.models import Signal
from games.play.models import Game, LoggedAction
from games.play.vault import Role, moves_of

# Several whole wins. A stretch that is padded beyond this is cut short.
MOVES_COMPARED = 400


class MovePair(NamedTuple):
    own: LoggedAction | None
    source: LoggedAction | None
    same: bool


def side_by_side(game: Game, source: Game, signal: Signal) -> list[MovePair]:
    own = _stretch(game, signal.detail["first"], signal.detail["last"])
    theirs = _stretch(source, signal.detail["source_first"], signal.detail["source_last"])
    lines = [[move.action for move in moves] for moves in (own, theirs)]
    matcher = SequenceMatcher(None, lines[0], lines[1], autojunk=False)
    return [
        MovePair(move, source_move, same=change == "equal")
        for change, start, end, source_start, source_end in matcher.get_opcodes()
        for move, source_move in zip_longest(own[start:end], theirs[source_start:source_end])
    ]


def _stretch(game: Game, first: int, last: int) -> list[LoggedAction]:
    return moves_of(game, Role.STAFF, range(first, last + 1)[:MOVES_COMPARED])
