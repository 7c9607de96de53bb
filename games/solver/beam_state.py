"""The memory of one beam search."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from games.engine.table import Table
from games.solver.grid import GRID, Records, Stock, encode_table
from games.solver.moves import MAX_MOVES, Codes, move_buffers
from games.solver.ranking import Sorter, new_sorter
from games.solver.trail import START, STEP

MAX_WIDTH = 80_000
MAX_STEPS = 20_000_000
STEPS_PER_WIDTH = 1000
OFFERS_PER_WIDTH = 4  # several grids offer the same successor, so more are kept than will fit
SEEN_PER_WIDTH = 16
NO_LIMIT = 2**30

OFFER = np.dtype(
    [
        ("key", np.int64),
        ("cost", np.int32),
        ("mess", np.int32),
        ("parent", np.int32),
        ("action", np.int16),
        ("loose", np.int16),
    ]
)

STATUS = np.dtype(
    [
        ("width", np.int64),  # how many offers a layer takes
        ("patience", np.int64),  # how many layers without progress end a stage
        ("choice", np.int64),  # which moves are tried; see moves.py
        ("limit", np.int64),  # a win must take fewer actions than this
        ("win", np.int64),  # the last step of the win, or START
        ("layers", np.int64),  # how many have been expanded
        ("grids", np.int64),  # this and the next four count what the arrays hold
        ("offers", np.int64),
        ("ready", np.int64),
        ("waiting", np.int64),
        ("steps", np.int64),
        ("ready_cutoff", np.int64),  # a grid that costs this much would be dropped anyway
        ("record", np.int64),  # the least cost seen in this stage
        ("stale", np.int64),  # layers since the record fell
    ]
)

Status: TypeAlias = Any  # one STATUS record


class Beam(NamedTuple):
    status: Records
    stock: Stock
    prices: Records
    layers: Records  # the current layer and the next, which swap places
    offers: Records  # moves from the current layer, priced but not yet made
    ready: Records  # the best grids of this stage to deal on
    waiting: Records  # those of the last stage, most actions first, until their layer comes
    spare: Records
    seen: Records  # keys of recent grids
    trail: Records
    sorter: Sorter
    takers: Codes
    codes: Codes


def new_beam(
    table: Table, prices: Records, width: int, patience: int, choice: int, limit: int
) -> Beam:
    root, stock = encode_table(table)
    status = np.zeros(1, STATUS)
    status[["width", "patience", "choice", "limit"]] = (width, patience, choice, limit)
    status[["win", "steps", "grids"]] = (START, START + 1, 1)
    status[["record", "ready_cutoff"]] = (NO_LIMIT, NO_LIMIT)
    layers = np.empty((2, 2 * width), GRID)
    layers[0, 0] = root[0]
    offers = 2 * OFFERS_PER_WIDTH * width + MAX_MOVES
    takers, codes = move_buffers()
    return Beam(
        status=status,
        stock=stock,
        prices=prices,
        layers=layers,
        offers=np.empty(offers, OFFER),
        ready=np.empty(2 * width, GRID),
        waiting=np.empty(width, GRID),
        spare=root,
        seen=np.zeros(1 << (SEEN_PER_WIDTH * max(width, 64)).bit_length(), np.int64),
        trail=np.empty(min(STEPS_PER_WIDTH * width, MAX_STEPS), STEP),
        sorter=new_sorter(offers),
        takers=takers,
        codes=codes,
    )
