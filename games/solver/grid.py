"""The search's form of a table, and the rules for changing it.

A column is a stack of runs. A face-down card is a run of one that has not joined its neighbours,
which is all that being face down means to a solver that sees it anyway.
"""

from typing import Any

import numpy as np

from games.engine.cards import KING, PACK_SIZE
from games.engine.column import Column
from games.engine.rules import COLUMNS, MAX_DEALS
from games.engine.table import Table
from games.engine.visible import SUIT_STEP, encode_card
from games.search.bits import HASH_FACTOR, scramble
from games.search.jit import Array, compiled, struct
from games.search.moves import decode_move
from games.search.runs import FLOOR, continues, head, length, make_run, rank, split, tail

NO_CARD = 14  # fills a short stock row; no card is its parent

GRID = struct(
    runs=(np.int16, PACK_SIZE + COLUMNS),  # column after column, each from its FLOOR up
    starts=(np.int8, COLUMNS + 1),  # where each column begins in `runs`, then the end
    deals=np.int8,  # how many are left
    loose=np.int16,  # runs not headed by a king: each needs a move of its own
    actions=np.int16,  # how many led here
    mess=np.int32,  # see scoring.py
    cost=np.int32,
    step=np.int32,  # where the trail holds the action that led here
    key=np.int64,
)

Grid = Any
Stock = Array  # stock[n] is the next row when n deals are left


def encode_table(table: Table) -> tuple[Array, Stock]:
    """An array of one grid, and the stock that goes with it."""
    rows = [table.stock[i : i + COLUMNS] for i in range(0, len(table.stock), COLUMNS)]
    stock = np.full((MAX_DEALS + 1, COLUMNS), NO_CARD, np.int8)
    for deals, row in enumerate(reversed(rows), start=1):
        stock[deals, : len(row)] = [encode_card(card) for card in row]

    grids = np.zeros(1, GRID)
    runs: list[int] = []
    for i, column in enumerate(table.columns):
        runs += _encode_column(column)
        grids["starts"][0, i + 1] = len(runs)
    grids["runs"][0, : len(runs)] = runs
    grids["deals"] = len(rows)
    return grids, stock


def fewest_actions(table: Table) -> int:
    """No win is shorter: it takes every deal, and moves every run that a king does not head."""
    [grid], _ = encode_table(table)
    ranks = (grid["runs"] >> 8) % SUIT_STEP
    return int(grid["deals"]) + int(np.count_nonzero((ranks > 0) & (ranks < KING)))


def _encode_column(column: Column) -> list[int]:
    spans = [[card, card] for card in column.face_down]
    for i, card in enumerate(column.face_up):
        if i and card.follows(column.face_up[i - 1]):
            spans[-1][1] = card
        else:
            spans.append([card, card])
    return [FLOOR, *(encode_card(first) << 8 | encode_card(last) for first, last in spans)]


@compiled
def run_at(grid: Grid, index: int) -> int:
    return int(grid.runs[np.uint64(index)])  # An unsigned index skips the test for negatives.


@compiled
def depth(grid: Grid, column: int) -> int:
    """How many runs the column holds."""
    return int(grid.starts[column + 1] - grid.starts[column] - 1)


@compiled
def top(grid: Grid, column: int) -> int:
    return run_at(grid, grid.starts[column + 1] - 1)


@compiled
def under_top(grid: Grid, column: int) -> int:
    """The run below the top one, in a column that is not empty."""
    return run_at(grid, grid.starts[column + 1] - 2)


@compiled
def is_won(grid: Grid) -> bool:
    return bool(grid.starts[COLUMNS] == COLUMNS and grid.deals == 0)


@compiled
def is_loose(run: int) -> bool:
    return rank(head(run)) != KING


@compiled
def can_deal(grid: Grid) -> bool:
    if grid.deals == 0:
        return False
    gaps = 0
    for column in range(COLUMNS):
        gaps += depth(grid, column) == 0
    if gaps == 0:
        return True
    cards = -COLUMNS  # each floor has a length of one
    for i in range(grid.starts[COLUMNS]):
        cards += length(run_at(grid, i))
    return cards < COLUMNS


@compiled
def move(grid: Grid, code: int) -> None:
    source, size, target = decode_move(code)
    run = top(grid, source)
    rest, carried = split(run, size)
    if size == length(run):
        _pop(grid, source)
    else:
        grid.runs[grid.starts[source + 1] - 1] = rest
    _land(grid, target, carried)


@compiled
def deal(grid: Grid, stock: Stock) -> None:
    for column in range(COLUMNS):
        card = stock[grid.deals, column]
        if card != NO_CARD:
            _land(grid, column, make_run(card, card))
    grid.deals -= 1


@compiled
def _land(grid: Grid, column: int, run: int) -> None:
    below = top(grid, column)
    if not continues(run, below):
        _push(grid, column, run)
    elif length(below) + length(run) == KING:
        _pop(grid, column)
    else:
        grid.runs[grid.starts[column + 1] - 1] = make_run(head(below), tail(run))


@compiled
def _push(grid: Grid, column: int, run: int) -> None:
    runs, place = grid.runs, grid.starts[column + 1]
    for i in range(grid.starts[COLUMNS] - 1, place - 1, -1):
        runs[np.uint64(i + 1)] = runs[np.uint64(i)]
    runs[place] = run
    for later in range(1, COLUMNS + 1):
        grid.starts[later] += later > column


@compiled
def _pop(grid: Grid, column: int) -> None:
    runs, end = grid.runs, grid.starts[COLUMNS]
    for i in range(grid.starts[column + 1], end):
        runs[np.uint64(i - 1)] = runs[np.uint64(i)]
    for later in range(1, COLUMNS + 1):
        grid.starts[later] -= later > column


@compiled
def key_of(grid: Grid) -> int:
    """A hash: the sum of a number for each run, so that a move changes only a few terms."""
    key = (grid.deals + 1) * HASH_FACTOR  # A won grid must not get 0, which marks an unused slot.
    column, level = -1, 0
    for i in range(grid.starts[COLUMNS]):
        run = run_at(grid, i)
        if run == FLOOR:
            column, level = column + 1, 0
        else:
            level += 1
            key += _term(column, level, run)
    return int(key)


@compiled
def key_after(grid: Grid, code: int) -> int:
    """The key after a move that completes no run."""
    source, size, target = decode_move(code)
    run, level = top(grid, source), depth(grid, source)
    rest, carried = split(run, size)
    key = grid.key - _term(source, level, run)
    if size < length(run):
        key += _term(source, level, rest)

    below, level = top(grid, target), depth(grid, target)
    if continues(carried, below):
        joined = make_run(head(below), tail(run))
        return int(key - _term(target, level, below) + _term(target, level, joined))
    return int(key + _term(target, level + 1, carried))


@compiled
def _term(column: int, level: int, run: int) -> int:
    return scramble(column << 24 | level << 16 | run)
