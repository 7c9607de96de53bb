"""A style, laid out as tables of whole numbers for compiled code to read."""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from games.engine.cards import KING, PACK_SIZE
from games.solver.board import Records
from games.solver.runs import CARD_CODES, FLOOR, SUIT_STEP
from games.solver.style import Style

BREAK = 64  # what a weight of 1 comes to
FADE = 0.6  # the share of the `shallow` reward that survives each further run

_PAIRS = (CARD_CODES, CARD_CODES)  # indexed by the card below, then the card on it
PRICES = np.dtype(
    [
        ("lying", np.int16, _PAIRS),  # the head of a run that has not joined the card below
        ("landing", np.int16, _PAIRS),  # a card as it is dealt
        ("looming", np.int16, _PAIRS),  # a card of the next stock row
        ("depth", np.int16, PACK_SIZE + 2),  # a column, by its number of runs
        ("action", np.int64),
        ("join", np.int64),
        ("fit", np.int64),
    ],
    align=True,
)

Prices: TypeAlias = Any  # one PRICES record


@lru_cache(maxsize=32)
def price_list(style: Style) -> Records:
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
    lying += style.height * (rank != KING) * (rank / (KING - 1) - 0.5)
    landing = np.where((below == card + 1) | (card == FLOOR), 0, lying)
    landing[FLOOR] = landing[1:].max(axis=0)  # The gap must be filled first, with who knows what.
    depth = -style.shallow * FADE ** (np.arange(PACK_SIZE + 2) - 1)
    depth[0] = -style.empty

    weights = (
        lying,
        landing,
        style.foresight * landing,
        depth,
        style.action,
        -style.join,
        -style.fit,
    )
    return np.array([tuple(np.rint(BREAK * weight) for weight in weights)], PRICES)
