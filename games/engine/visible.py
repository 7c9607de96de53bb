"""The table as a player sees it: all that the hint planner and the coach are given.

A pile is a column as bytes, which are quick to join, compare and hash. It has one for each card,
most buried first. A card continues a run exactly when its byte is one less than the byte before.
"""

from typing import NamedTuple

from games.engine.cards import CARDS_BY_NAME, KING, SUITS, Card
from games.engine.notation import Move
from games.engine.rules import COLUMNS
from games.engine.view import Position

Pile = bytes
Piles = tuple[Pile, ...]

SUIT_STEP = 16
# Both marks have rank 0: nothing fits on them.
FACE_DOWN = 0x40
TURNED = 0x50  # turned up by a plan, so still unknown: it can be neither moved nor built on


def encode_card(card: Card) -> int:
    return SUITS.index(card.suit) * SUIT_STEP + card.rank


_CODES = {name: encode_card(card) for name, card in CARDS_BY_NAME.items()}


class VisibleTable(NamedTuple):
    piles: Piles
    stock: int  # cards

    @classmethod
    def of(cls, position: Position) -> "VisibleTable":
        piles = (
            bytes([FACE_DOWN] * column["hidden"] + [_CODES[name] for name in column["cards"]])
            for column in position["columns"]
        )
        return cls(tuple(piles), position["stock"])

    @property
    def cards(self) -> int:
        return sum(map(len, self.piles))

    @property
    def unseen(self) -> int:
        return self.stock + sum(pile.count(FACE_DOWN) + pile.count(TURNED) for pile in self.piles)

    @property
    def is_won(self) -> bool:
        return not (self.stock or self.cards)

    @property
    def is_turning(self) -> bool:
        """Whether a move has turned a card that has yet to be looked at."""
        return any(TURNED in pile for pile in self.piles)

    @property
    def deal_needs_full_table(self) -> bool:
        """Whether a deal is to come, and there are cards enough to fill every column for it."""
        return self.stock > 0 and self.cards >= COLUMNS

    @property
    def must_fill_gap(self) -> bool:
        return self.deal_needs_full_table and not all(self.piles)

    def after(self, move: Move) -> "VisibleTable":
        return VisibleTable(carry(self.piles, *move), self.stock)


def rank(card: int) -> int:
    return card & 15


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
    return take(pile, KING) if len(pile) >= KING and run_length(pile) == KING else pile


def carry(piles: Piles, source: int, size: int, target: int) -> Piles:
    moved = list(piles)
    moved[source] = take(piles[source], size)
    moved[target] = tidy(piles[target] + piles[source][-size:])
    return tuple(moved)
