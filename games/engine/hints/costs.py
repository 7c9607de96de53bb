"""How bad a pile is. A plan tries to lower the sum over the table."""

from itertools import pairwise

from games.engine.cards import KING
from games.engine.hints.piles import FACE_DOWN, TURNED, Pile, fits, rank

FACE_DOWN_CARD = 100
OFF_SUIT_LINK = 30
BREAK = 80
FLOOR_PER_RANK = 4


def pile_cost(pile: Pile) -> int:
    if not pile:
        return 0
    hidden = pile.count(FACE_DOWN)
    cost = FACE_DOWN_CARD * hidden + FLOOR_PER_RANK * (KING - rank(pile[0]))
    if pile[-1] != TURNED:
        for under, card in pairwise(pile[hidden:]):
            if card + 1 != under:
                cost += OFF_SUIT_LINK if fits(card, under) else BREAK
    return cost


MOVE = 2
FULL_RUN = -100
GAP_WHILE_SEARCHING = -60
GAP_KEPT = -80
GAP_TO_FILL = 80
