"""A style, laid out as tables of whole numbers for compiled code to read."""

from functools import lru_cache
from typing import Any

import numpy as np

from games.engine.cards import KING, PACK_SIZE, SUITS
from games.engine.rules import MAX_DEALS
from games.engine.visible import SUIT_STEP
from games.search.jit import Array, struct
from games.search.runs import FLOOR
from games.solver.grid import NO_CARD
from games.solver.style import Style

BREAK = 16  # the unit of mess
ACTION = 64  # the unit of cost
FADE = 0.6  # the share of the `shallow` reward that survives each further run

MESS_FLOOR = -16 * BREAK  # less mess than this, or more than the range, is priced as the nearest
MESS_RANGE = 144 * BREAK
OPENING_BREAKS, OPENING_DEALS = 50, 5
ALARM_BREAKS = 10  # at an `alarm` of 1, this many more breaks double the caution
LEAST_CAUTION, MOST_CAUTION = 0.05, 4

_PAIRS = (SUIT_STEP * len(SUITS),) * 2  # indexed by the card below, then the card on it
PRICES = struct(
    lying=(np.int16, _PAIRS),  # the head of a run that has not joined the card below
    landing=(np.int16, _PAIRS),  # a card as it is dealt
    depth=(np.int16, PACK_SIZE + 2),  # a column, by its number of runs
    waste=(np.int32, (MAX_DEALS + 1, MESS_RANGE)),  # a cost, by deals left and mess
    promise=np.int64,  # a cost, for each card of the next row that would join a run
    join=np.int64,  # a mess, for each run that could join its parent now
)

Prices = Any


@lru_cache(maxsize=32)
def price_list(style: Style, suits: int) -> Array:
    """An array of one record."""
    below, card = np.indices(_PAIRS)
    below_rank, rank = below % SUIT_STEP, card % SUIT_STEP
    lying = np.select(
        [
            below == FLOOR,
            rank == KING,
            below == card + 1,  # only a face-down parent stays unjoined
            below_rank == rank + 1,
            below_rank <= rank,
        ],
        [style.grounded * (rank != KING), style.king, 1, style.off_suit, style.inverted],
        default=1,
    )
    landing = np.where((below == card + 1) | (card == NO_CARD), 0, lying)
    landing[FLOOR] = landing[1:].max(axis=0)  # Few deals fall on a gap, so assume the worst.
    depth = -style.shallow * FADE ** (np.arange(PACK_SIZE + 2) - 1)
    depth[0] = -style.empty

    prices = np.zeros(1, PRICES)
    for name, breaks in (
        ("lying", lying),
        ("landing", landing),
        ("depth", depth),
        ("join", -style.join),
    ):
        prices[name] = np.rint(BREAK * breaks)
    prices["waste"] = _waste(style, suits)
    prices["promise"] = round(-ACTION * style.foresight)
    return prices


def _waste(style: Style, suits: int) -> Array:
    """What it will cost to dig out of each amount of mess: little, until the table is crowded."""
    breaks = (np.arange(MESS_RANGE, dtype=np.float32) + MESS_FLOOR) / BREAK
    dealt = OPENING_DEALS - np.arange(MAX_DEALS + 1, dtype=np.float32)[:, np.newaxis]
    doublings = style.alarm * (breaks - OPENING_BREAKS) / ALARM_BREAKS + style.urgency * dealt
    caution = np.clip(
        suits * style.caution * np.exp2(doublings.clip(-20, 20)), LEAST_CAUTION, MOST_CAUTION
    )
    return np.cumsum(caution * (ACTION / BREAK), axis=1)
