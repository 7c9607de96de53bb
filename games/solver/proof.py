"""The exhaustive search: the only source of the verdict `lost`.

It visits every board within reach, nearest first. Boards are compared run by run, so a clash of
keys can cost time but never hide one.
"""

from typing import Any, NamedTuple

import numpy as np

from games.engine.rules import COLUMNS
from games.engine.table import Table
from games.solver.board import (
    BOARD,
    Board,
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

MAX_BOARDS = 1_000_000

UNFINISHED, WON, EXHAUSTED, OUT_OF_ROOM = range(4)
VACANT = 0


class Proof(NamedTuple):
    counts: Records  # how many boards are expanded, and how many found
    stock: Stock
    boards: Records  # in the order found; a board's index is also its step
    slots: Indexes  # a hash table of indexes into `boards`, plus one
    trail: Records
    takers: Codes
    codes: Codes


def new_proof(table: Table, room: int) -> Proof:
    root, stock = encode_table(table)
    boards = np.empty(room + MAX_MOVES + 1, BOARD)
    boards[0] = root[0]
    return Proof(
        np.zeros(1, [("expanded", np.int64), ("found", np.int64)]),
        stock,
        boards,
        np.zeros(2 << len(boards).bit_length(), np.int32),
        np.empty(len(boards), STEP),
        *move_buffers(),
    )


@kernel
def explore(proof: Proof, quota: int) -> int:
    """Try about `quota` actions. After WON, the win is the last board found."""
    counts, boards = proof.counts[0], proof.boards
    if counts.found == 0:
        _admit(boards, proof.slots, counts)
    while counts.expanded < counts.found:
        if quota <= 0:
            return UNFINISHED
        if counts.found + MAX_MOVES + 1 > len(boards):
            return OUT_OF_ROOM
        parent = boards[counts.expanded]
        moves = list_moves(parent, proof.stock, EVERY_MOVE, proof.takers, proof.codes)
        for i in range(moves + can_deal(parent)):
            boards[counts.found] = parent
            board, step = boards[counts.found], proof.trail[counts.found]
            step.previous = counts.expanded
            if i < moves:
                step.action = proof.codes[i]
                move(board, step.action)
            else:
                step.action = DEAL
                deal(board, proof.stock)
            _admit(boards, proof.slots, counts)
            if is_won(board):
                return WON
        counts.expanded += 1
        quota -= moves + 1
    return EXHAUSTED


@compiled
def _admit(boards: Records, slots: Indexes, counts: Any) -> None:
    """Count the board after the last one found, unless it repeats an earlier one."""
    board, mask = boards[counts.found], len(slots) - 1
    board.key = key_of(board)
    slot = board.key & mask
    while slots[slot] != VACANT:
        if _is_same(board, boards[slots[slot] - 1]):
            return
        slot = (slot + 1) & mask
    counts.found += 1
    slots[slot] = counts.found


@compiled
def _is_same(board: Board, other: Board) -> bool:
    size = board.starts[COLUMNS]
    if board.key != other.key or board.deals != other.deals or size != other.starts[COLUMNS]:
        return False
    differences = 0
    for i in range(size):
        differences += board.runs[i] != other.runs[i]
    return differences == 0
