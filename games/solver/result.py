"""What a search reports, and how it traces its line."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from games.engine import Action, Command
from games.search.jit import Array
from games.search.moves import DEAL, to_move

Line = tuple[Action, ...]

# A trail is a tree of steps, each pointing at the one before.
STEP = np.dtype([("previous", np.int32), ("action", np.int16)])
START = 0  # the step of the grid that a search sets out from


class Prospect(StrEnum):
    WINNABLE = "winnable"  # the engine has replayed a winning line
    LOST = "lost"  # every position within reach was visited, and none is a win
    UNKNOWN = "unknown"  # the budget ran out first


class SolverResult(NamedTuple):
    prospect: Prospect
    line: Line = ()


class Progress(NamedTuple):
    seconds: float  # CPU time spent so far
    best: int | None  # actions in the shortest win so far


def line_to(trail: Array, step: int) -> Line:
    actions = []
    while step != START:
        step, code = trail[step].item()
        actions.append(Command.DEAL if code == DEAL else to_move(code))
    return tuple(reversed(actions))
