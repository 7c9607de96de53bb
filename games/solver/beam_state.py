"""The memory of one beam search."""

from typing import Any, NamedTuple

import numpy as np

from games.engine.table import Table
from games.search.jit import Array, struct
from games.search.moves import LIKELY
from games.solver.grid import GRID, Stock, encode_table
from games.solver.moves import MAX_MOVES, move_buffers
from games.solver.prices import price_list
from games.solver.ranking import COST_RANGE, Sorter
from games.solver.result import START, STEP
from games.solver.style import Style

# With the cap on the exhaustive search, these two keep memory under 600 MB.
MAX_WIDTH = 80_000
MAX_STEPS = 20_000_000
STEPS_PER_WIDTH = 1000
OFFERS_PER_WIDTH = 4  # several grids offer the same successor, so more are kept than will fit
SEEN_PER_WIDTH = 16
NO_LIMIT = 2**30
MAX_ACTIONS = 1000


class BeamConfig(NamedTuple):
    style: Style
    width: int  # how many offers a layer takes
    patience: int  # how many layers without progress end a stage
    choice: int = LIKELY  # which moves are tried
    limit: int = MAX_ACTIONS  # a win must take fewer actions than this


OFFER = struct(
    key=np.int64,
    cost=np.int32,
    mess=np.int32,
    parent=np.int32,
    action=np.int16,
    loose=np.int16,
)

STATUS = struct(
    width=np.int64,  # this and the next three are from the BeamConfig
    patience=np.int64,
    choice=np.int64,
    limit=np.int64,
    win=np.int64,  # the last step of the win, or START
    layers=np.int64,  # how many have been expanded
    grids=np.int64,  # this and the next four count what the arrays hold
    offers=np.int64,
    ready=np.int64,
    waiting=np.int64,
    steps=np.int64,
    ready_cutoff=np.int64,  # a grid that costs this much would be dropped anyway
    record=np.int64,  # the least cost seen in this stage
    stale=np.int64,  # layers since the record fell
)

BeamStatus = Any


class BeamState(NamedTuple):
    status: Array
    stock: Stock
    prices: Array
    layers: Array  # the current layer and the next, which swap places
    offers: Array  # moves from the current layer, priced but not yet made
    ready: Array  # the best grids of this stage to deal on
    waiting: Array  # those of the last stage, most actions first, until their layer comes
    spare: Array  # one grid, to try a move on
    seen: Array  # keys of recent grids
    trail: Array  # every step taken, with its parent
    sorter: Sorter
    takers: Array  # this and the next are room for listing a grid's moves
    codes: Array


def new_beam(table: Table, config: BeamConfig) -> BeamState:
    style, width, patience, choice, limit = config
    root, stock = encode_table(table)
    status = np.zeros(1, STATUS)
    status[["width", "patience", "choice", "limit"]] = (width, patience, choice, limit)
    status[["win", "steps", "grids"]] = (START, START + 1, 1)
    status[["record", "ready_cutoff"]] = (NO_LIMIT, NO_LIMIT)
    layers = np.empty((2, 2 * width), GRID)
    layers[0, 0] = root[0]
    offers = 2 * OFFERS_PER_WIDTH * width + MAX_MOVES
    takers, codes = move_buffers()
    return BeamState(
        status=status,
        stock=stock,
        prices=price_list(style, table.suit_count),
        layers=layers,
        offers=np.empty(offers, OFFER),
        ready=np.empty(2 * width, GRID),
        waiting=np.empty(width, GRID),
        spare=root,
        seen=np.zeros(1 << (SEEN_PER_WIDTH * max(width, 64)).bit_length(), np.int64),
        trail=np.empty(min(STEPS_PER_WIDTH * width, MAX_STEPS), STEP),
        sorter=Sorter(np.empty(COST_RANGE, np.int32), np.empty(offers, np.int32)),
        takers=takers,
        codes=codes,
    )
