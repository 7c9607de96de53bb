"""A stop is a table that a plan could end at, with the way there."""

from typing import Any, TypeAlias

import numpy as np

from games.engine.rules import COLUMNS

NO_STOP = -1
NOT_TURNED = -1

STOP = np.dtype(
    [
        ("table", np.int16, COLUMNS),  # the number of each column's pile
        ("previous", np.int32),
        ("step", np.int16),  # from there, coded as a move; it may carry a whole sequence
        ("moves", np.int16),
        ("effort", np.int16),  # the cost of those moves
        ("waste", np.int16),  # those moves, less the joins in suit, which any win has to make
        ("gaps", np.int8),
        ("spare", np.int8),  # the gaps in hand as the first card turned, or NOT_TURNED
        ("turned", np.int8),  # cards
        ("removed", np.int8),  # full runs
        ("cost", np.int32),  # of the piles and of the runs removed, as the hint planner has it
        ("score", np.int32),  # what stopping here costs, as the hint planner has it
        ("value", np.int32),  # see network.py
        ("slot", np.int32),  # where the search's index holds it
        ("key", np.int64),
    ],
    align=True,
)

Stop: TypeAlias = Any
