"""Cards, the pack, and their text form."""

from collections.abc import Iterable
from typing import NamedTuple

RANKS = "A23456789TJQK"
SUITS = "SHDC"
SUIT_COUNTS = (1, 2, 4)
ACE = 1
KING = 13
PACK_SIZE = 104


class Card(NamedTuple):
    rank: int  # ACE to KING
    suit: str  # a letter of SUITS

    def __str__(self) -> str:
        return RANKS[self.rank - ACE] + self.suit

    def fits_on(self, other: "Card") -> bool:
        return self.rank + 1 == other.rank

    def follows(self, other: "Card") -> bool:
        """Whether this card continues a run that ends in `other`."""
        return self.fits_on(other) and self.suit == other.suit


Cards = tuple[Card, ...]


def full_run(suit: str) -> Cards:
    """King down to ace."""
    return tuple(Card(rank, suit) for rank in range(KING, 0, -1))


CARDS_BY_NAME = {str(card): card for suit in SUITS for card in full_run(suit)}


def pack(suits: int) -> Cards:
    """The 104 cards before shuffling."""
    return tuple(Card(i % KING + ACE, SUITS[i // KING % suits]) for i in range(PACK_SIZE))


def run_length(cards: Cards) -> int:
    """How many cards at the end of `cards` form a descending run of one suit."""
    length = min(1, len(cards))
    while length < len(cards) and cards[-length].follows(cards[-length - 1]):
        length += 1
    return length


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def parse_cards(text: str) -> Cards:
    """The inverse of `format_cards`. What people type goes through `records` instead."""
    return tuple(CARDS_BY_NAME[name] for name in text.split())
