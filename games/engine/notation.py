"""Actions and their text: `c3g`, `deal`, `undo`. `str(action)` writes one."""

import re
from enum import StrEnum
from typing import NamedTuple

from games.engine.errors import MalformedAction

COLUMN_NAMES = "abcdefghij"

_MOVE = re.compile(r"([a-j])(1[0-3]|[1-9])([a-j])")


class Move(NamedTuple):
    """Carry the last `size` cards of one column onto another. Columns count from 0."""

    source: int
    size: int
    target: int

    def __str__(self) -> str:
        return f"{COLUMN_NAMES[self.source]}{self.size}{COLUMN_NAMES[self.target]}"


class Command(StrEnum):
    DEAL = "deal"
    UNDO = "undo"


Action = Move | Command


def parse_action(text: str) -> Action:
    if match := _MOVE.fullmatch(text):
        source, size, target = match.groups()
        return Move(COLUMN_NAMES.index(source), int(size), COLUMN_NAMES.index(target))
    try:
        return Command(text)
    except ValueError:
        raise MalformedAction from None
