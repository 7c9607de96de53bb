"""How each grid was reached: a tree of actions, each pointing at the one before."""

import numpy as np

from games.solver.grid import Records
from games.solver.outcome import Line
from games.solver.runs import decode_action

STEP = np.dtype([("previous", np.int32), ("action", np.int16)])
START = 0  # the step of the grid that a search sets out from


def line_to(trail: Records, step: int) -> Line:
    actions = []
    while step != START:
        step, code = trail[step].item()
        actions.append(decode_action(code))
    return tuple(reversed(actions))
