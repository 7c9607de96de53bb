"""The memory of one beam search."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from games.engine.table import Table
from games.solver.board import BOARD, Records, Stock, encode_table
from games.solver.moves import Codes, move_buffers
from games.solver.prices import price_list
from games.solver.ranking import COST_RANGE, Indexes
from games.solver.style import Style
from games.solver.trail import START, STEP

MAX_WIDTH = 100_000
MAX_STEPS = 20_000_000
STEPS_PER_WIDTH = 1000
OFFERS_PER_WIDTH = 4  # several boards offer the same successor, so more are kept than will fit
SEEN_PER_WIDTH = 16
NO_LIMIT = 2**30

OFFER = np.dtype(
    [
        ("key", np.int64),
        ("cost", np.int32),
        ("parent", np.int32),
        ("action", np.int16),
        ("loose", np.int16),
    ],
    align=True,
)

STATUS = np.dtype(
    [
        (name, np.int64)
        for name in (
            "width",  # how many boards a layer may hold
            "patience",  # how many layers without progress end a stage
            "choice",  # which moves are tried; see moves.py
            "limit",  # a win must take fewer actions than this
            "win",  # the last step of the best win, or START
            "layers",  # how many have been expanded
            "boards",  # how many the current layer holds
            "offers",
            "offer_cutoff",  # an offer must cost less than this
            "ready",
            "ready_cutoff",
            "steps",
            "record",  # the least cost seen in this stage
            "stale",  # layers since the record fell
        )
    ]
)

Status: TypeAlias = Any  # one STATUS record


class Beam(NamedTuple):
    status: Records
    stock: Stock
    prices: Records
    layers: Records  # the current layer and the next, which swap places
    offers: Records  # moves from the current layer, priced but not yet made
    ready: Records  # the best boards of this stage to deal on
    spare: Records
    seen: Records  # recent keys, with the actions it took to reach them
    trail: Records
    tally: Indexes
    order: Indexes
    takers: Codes
    codes: Codes


def new_beam(
    table: Table, style: Style, width: int, patience: int, choice: int, limit: int
) -> Beam:
    root, stock = encode_table(table)
    status = np.zeros(1, STATUS)
    status[["width", "patience", "choice", "limit"]] = (width, patience, choice, limit)
    status[["win", "steps", "boards"]] = (START, START + 1, 1)
    status[["record", "ready_cutoff"]] = (NO_LIMIT, NO_LIMIT)
    layers = np.empty((2, width), BOARD)
    layers[0, 0] = root[0]
    offers = 2 * OFFERS_PER_WIDTH * width
    return Beam(
        status,
        stock,
        price_list(style),
        layers,
        np.empty(offers, OFFER),
        np.empty(2 * width, BOARD),
        root,
        np.zeros(1 << (SEEN_PER_WIDTH * max(width, 64)).bit_length(), np.int64),
        np.empty(min(STEPS_PER_WIDTH * width, MAX_STEPS), STEP),
        np.empty(COST_RANGE, np.int32),
        np.empty(offers, np.int32),
        *move_buffers(),
    )
