"""Which moves a search tries."""

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import KING
from games.engine.rules import COLUMNS
from games.solver.grid import Grid, Stock, depth, top
from games.solver.jit import compiled
from games.solver.runs import FLOOR, SUIT_STEP, encode_move, length, lowest_bit, rank, tail

MAX_MOVES = COLUMNS * KING * (COLUMNS - 1)

EVERY_MOVE = 0
LIKELY_MOVES = 1  # whole runs, and splits that leave a parent for the next card dealt
GAP_FILLERS = 2  # only what brings the next deal closer

Codes = NDArray[np.int16]


def move_buffers() -> tuple[Codes, Codes]:
    """The `takers` and `codes` that `list_moves` writes to."""
    return np.zeros(SUIT_STEP, np.int16), np.zeros(MAX_MOVES, np.int16)


@compiled
def list_moves(grid: Grid, stock: Stock, choice: int, takers: Codes, codes: Codes) -> int:
    """Write the chosen moves to `codes`, and return how many there are."""
    gaps = _find_takers(grid, takers)
    if grid.deals == 0:
        gaps &= -gaps  # With nothing left to deal, one empty column is as good as another.
    count = 0
    for source in range(COLUMNS):
        run = top(grid, source)
        if run == FLOOR:
            continue
        size = length(run)
        while size > 0:
            targets = 0 if choice == GAP_FILLERS else takers[rank(tail(run)) + size]
            clears_column = size == length(run) and depth(grid, source) == 1
            if not clears_column or (grid.deals > 0 and choice != GAP_FILLERS):
                targets |= gaps
            while targets:
                codes[count] = encode_move(source, size, lowest_bit(targets))
                count += 1
                targets &= targets - 1
            if choice == LIKELY_MOVES:
                baring_parent = stock[grid.deals, source] + 1 - tail(run)
                size = baring_parent if baring_parent < size else 0
            else:
                size -= 1
    return count


@compiled
def _find_takers(grid: Grid, takers: Codes) -> int:
    """Note which columns end in each rank, one bit per column. Returns the empty ones."""
    for i in range(SUIT_STEP):
        takers[i] = 0
    for column in range(COLUMNS):
        takers[rank(tail(top(grid, column)))] |= 1 << column
    return int(takers[FLOOR])
