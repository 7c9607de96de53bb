"""A log, replayed: what each turn did to the table and whether it showed anything new."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.table import Table
from games.fairplay.signals.log import Log, Turn


class Played(NamedTuple):
    seq: int
    turn: Turn
    table: Table  # after the turn
    showed: bool  # a card came up for the first time in this game


def play_through(log: Log) -> Iterator[Played]:
    state = log.opening
    fewest = _face_down(state.table)
    for turn in log.turns:
        seq, state = state.seq, state.apply(turn.action)
        now = list(map(min, fewest, _face_down(state.table)))
        yield Played(seq, turn, state.table, showed=now != fewest)
        fewest = now


def _face_down(table: Table) -> list[int]:
    return [len(table.stock), *(len(column.face_down) for column in table.columns)]
