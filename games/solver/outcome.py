"""What a search reports."""

from enum import StrEnum
from typing import NamedTuple

from games.engine import Action

Line = tuple[Action, ...]


class Verdict(StrEnum):
    WINNABLE = "winnable"  # the engine has replayed a winning line
    LOST = "lost"  # every position within reach was visited, and none is a win
    UNKNOWN = "unknown"  # the budget ran out first


class Outcome(NamedTuple):
    verdict: Verdict
    line: Line = ()


class Progress(NamedTuple):
    seconds: float  # CPU time spent so far
    best: int | None  # actions in the shortest win so far
