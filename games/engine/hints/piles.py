"""A column as the player sees it, packed into bytes that are quick to join, compare and hash.

A pile has one byte for each card, most buried first: `16 * suit + rank`, or one of two marks.
So a card continues a run exactly when its byte is one less than the byte before it.
"""

from games.engine.cards import CARDS_BY_NAME, KING, SUITS
from games.engine.view import ColumnView

Pile = bytes

# Both marks have rank 0: nothing fits on them.
FACE_DOWN = 0x40
TURNED = 0x50  # turned up by the plan, so still unknown: it can be neither moved nor built on

_BYTES = {name: 16 * SUITS.index(card.suit) + card.rank for name, card in CARDS_BY_NAME.items()}


def read_pile(column: ColumnView) -> Pile:
    return bytes([FACE_DOWN] * column["hidden"] + [_BYTES[name] for name in column["cards"]])


def rank(card: int) -> int:
    return card % 16


def fits(card: int, under: int) -> bool:
    return rank(card) + 1 == rank(under)


def run_length(pile: Pile) -> int:
    """How many cards can be lifted together."""
    if not pile or pile[-1] == TURNED:
        return 0
    length = 1
    while length < len(pile) and pile[-length - 1] == pile[-length] + 1:
        length += 1
    return length


def take(pile: Pile, size: int) -> Pile:
    """What is left when the last `size` cards go."""
    rest = pile[:-size]
    return rest[:-1] + bytes([TURNED]) if rest and rest[-1] == FACE_DOWN else rest


def tidy(pile: Pile) -> Pile:
    """The pile without its full run, if it ends in one."""
    return take(pile, KING) if run_length(pile) == KING else pile
