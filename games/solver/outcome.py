"""What a search reports."""

from enum import StrEnum
from typing import NamedTuple

from games.engine import Action

Line = tuple[Action, ...]


class Prospect(StrEnum):
    WINNABLE = "winnable"  # the engine has replayed a winning line
    LOST = "lost"  # every position within reach was visited, and none is a win
    UNKNOWN = "unknown"  # the budget ran out first


class Outcome(NamedTuple):
    prospect: Prospect
    line: Line = ()

    @property
    def verdict(self) -> Prospect:
        """The released name."""
        return self.prospect


class Progress(NamedTuple):
    seconds: float  # CPU time spent so far
    best: int | None  # actions in the shortest win so far
