"""The exhaustive search: the only source of the prospect `lost`.

It visits every grid within reach, nearest first. Grids are compared run by run, so a clash of
keys can cost time but never hide one.
"""

from typing import Any, NamedTuple

import numpy as np

from games.engine.rules import COLUMNS
from games.engine.table import Table
from games.search.jit import Array, compiled, kernel
from games.search.moves import DEAL, EVERY
from games.solver.budget import QUOTA, Budget
from games.solver.grid import GRID, Grid, Stock, can_deal, deal, encode_table, is_won, key_of, move
from games.solver.moves import MAX_MOVES, list_moves, move_buffers
from games.solver.result import STEP, Prospect, SolverResult, line_to

MAX_GRIDS = 1_000_000

UNFINISHED, WON, EXHAUSTED, OUT_OF_ROOM = range(4)
VACANT = 0


class Proof(NamedTuple):
    counts: Array  # how many grids are expanded, and how many found
    stock: Stock
    grids: Array  # in the order found; a grid's index is also its step
    slots: Array  # a hash table of indexes into `grids`, plus one
    trail: Array
    takers: Array
    codes: Array


def run_proof(table: Table, room: int, budget: Budget) -> SolverResult:
    """Visit up to `room` grids. A line that this finds is the shortest there is."""
    proof, end = new_proof(table, room), UNFINISHED
    while end == UNFINISHED and budget.allows_more():
        end = explore(proof, QUOTA)
    if end == WON:
        line = line_to(proof.trail, proof.counts["found"].item() - 1)
        return SolverResult(Prospect.WINNABLE, line)
    return SolverResult(Prospect.LOST if end == EXHAUSTED else Prospect.UNKNOWN)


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
        moves = list_moves(parent, proof.stock, EVERY, proof.takers, proof.codes)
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
def _admit(grids: Array, slots: Array, counts: Any) -> None:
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
