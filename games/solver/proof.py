"""The exhaustive search: the only source of the prospect `lost`.

It visits every grid within reach, nearest first. Grids are compared run by run, so a clash of
keys can cost time but never hide one.
"""

from typing import Any, NamedTuple

import numpy as np

from games.engine.rules import COLUMNS
from games.engine.table import Table
from games.solver.grid import (
    GRID,
    Grid,
    Records,
    Stock,
    can_deal,
    deal,
    encode_table,
    is_won,
    move,
)
from games.solver.jit import compiled, kernel
from games.solver.keys import key_of
from games.solver.moves import EVERY_MOVE, MAX_MOVES, Codes, list_moves, move_buffers
from games.solver.ranking import Indexes
from games.solver.runs import DEAL
from games.solver.trail import STEP

MAX_GRIDS = 1_000_000

UNFINISHED, WON, EXHAUSTED, OUT_OF_ROOM = range(4)
VACANT = 0


class Proof(NamedTuple):
    counts: Records  # how many grids are expanded, and how many found
    stock: Stock
    grids: Records  # in the order found; a grid's index is also its step
    slots: Indexes  # a hash table of indexes into `grids`, plus one
    trail: Records
    takers: Codes
    codes: Codes


def new_proof(table: Table, room: int) -> Proof:
    root, stock = encode_table(table)
    grids = np.empty(room + MAX_MOVES + 1, GRID)
    grids[0] = root[0]
    return Proof(
        np.zeros(1, [("expanded", np.int64), ("found", np.int64)]),
        stock,
        grids,
        np.zeros(2 << len(grids).bit_length(), np.int32),
        np.empty(len(grids), STEP),
        *move_buffers(),
    )


@kernel
def explore(proof: Proof, quota: int) -> int:
    """Try about `quota` actions. After WON, the win is the last grid found."""
    counts, grids = proof.counts[0], proof.grids
    if counts.found == 0:
        _admit(grids, proof.slots, counts)
    while counts.expanded < counts.found:
        if quota <= 0:
            return UNFINISHED
        if counts.found + MAX_MOVES + 1 > len(grids):
            return OUT_OF_ROOM
        parent = grids[counts.expanded]
        moves = list_moves(parent, proof.stock, EVERY_MOVE, proof.takers, proof.codes)
        for i in range(moves + can_deal(parent)):
            grids[counts.found] = parent
            grid, step = grids[counts.found], proof.trail[counts.found]
            step.previous = counts.expanded
            if i < moves:
                step.action = proof.codes[i]
                move(grid, step.action)
            else:
                step.action = DEAL
                deal(grid, proof.stock)
            _admit(grids, proof.slots, counts)
            if is_won(grid):
                return WON
        counts.expanded += 1
        quota -= moves + 1
    return EXHAUSTED


@compiled
def _admit(grids: Records, slots: Indexes, counts: Any) -> None:
    """Count the grid after the last one found, unless it repeats an earlier one."""
    grid, mask = grids[counts.found], len(slots) - 1
    grid.key = key_of(grid)
    slot = grid.key & mask
    while slots[slot] != VACANT:
        if _is_same(grid, grids[slots[slot] - 1]):
            return
        slot = (slot + 1) & mask
    counts.found += 1
    slots[slot] = counts.found


@compiled
def _is_same(grid: Grid, other: Grid) -> bool:
    size = grid.starts[COLUMNS]
    if grid.key != other.key or grid.deals != other.deals or size != other.starts[COLUMNS]:
        return False
    differences = 0
    for i in range(size):
        differences += grid.runs[i] != other.runs[i]
    return differences == 0
