"""The solver's moves. A likely split is one that leaves a parent for the next card dealt."""

import numpy as np

from games.engine.cards import KING
from games.engine.rules import COLUMNS
from games.engine.visible import SUIT_STEP
from games.search.bits import lowest_bit
from games.search.jit import Array, compiled
from games.search.moves import FILLERS, LIKELY, encode_move
from games.search.runs import FLOOR, length, rank, tail
from games.solver.grid import Grid, Stock, depth, top

MAX_MOVES = COLUMNS * KING * (COLUMNS - 1)


def move_buffers() -> tuple[Array, Array]:
    """The `takers` and `codes` that `list_moves` writes to."""
    return np.zeros(SUIT_STEP, np.int16), np.zeros(MAX_MOVES, np.int16)


@compiled
def list_moves(grid: Grid, stock: Stock, choice: int, takers: Array, codes: Array) -> int:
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
            targets = 0 if choice == FILLERS else takers[rank(tail(run)) + size]
            clears_column = size == length(run) and depth(grid, source) == 1
            if not clears_column or (grid.deals > 0 and choice != FILLERS):
                targets |= gaps
            while targets:
                codes[count] = encode_move(source, size, lowest_bit(targets))
                count += 1
                targets &= targets - 1
            if choice == LIKELY:
                baring_parent = stock[grid.deals, source] + 1 - tail(run)
                size = baring_parent if baring_parent < size else 0
            else:
                size -= 1
    return count


@compiled
def _find_takers(grid: Grid, takers: Array) -> int:
    """Note which columns end in each rank, one bit per column. Returns the empty ones."""
    for i in range(SUIT_STEP):
        takers[i] = 0
    for column in range(COLUMNS):
        takers[rank(tail(top(grid, column)))] |= 1 << column
    return int(takers[FLOOR])
