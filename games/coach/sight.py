"""A scene as compiled code takes it. It has no room for a hidden card."""

from typing import Any, TypeAlias

import numpy as np

from games.coach.piles import Store, clear, is_bare, lay
from games.engine.cards import KING, PACK_SIZE
from games.engine.hints.piles import FACE_DOWN, TURNED, Pile
from games.engine.rules import COLUMNS
from games.solver.jit import compiled
from games.solver.runs import head, make_run, rank, tail

SIGHT = np.dtype(
    [
        ("suits", np.int8),
        ("stock", np.int8),  # cards
        ("removed", np.int8),  # full runs
        ("hidden", np.int8, COLUMNS),
        ("shown", np.int8, COLUMNS),  # none, over face-down cards, if one is being turned
        ("cards", np.int8, (COLUMNS, PACK_SIZE)),  # those shown, most buried first
    ],
    align=True,
)

Sight: TypeAlias = Any
Numbers: TypeAlias = Any  # an array of integers


def sight_of(piles: tuple[Pile, ...], stock: int, suits: int) -> Sight:
    sight = np.zeros(1, SIGHT)[0]
    sight["suits"], sight["stock"] = suits, stock
    sight["removed"] = (PACK_SIZE - stock - sum(map(len, piles))) // KING
    for column, pile in enumerate(piles):
        hidden = pile.count(FACE_DOWN) + pile.count(TURNED)
        sight["hidden"][column], sight["shown"][column] = hidden, len(pile) - hidden
        sight["cards"][column, : len(pile) - hidden] = list(pile[hidden:])
    return sight


@compiled
def set_out(sight: Sight, store: Store, table: Numbers) -> None:
    """Start the store afresh, and write the number of each column's pile to `table`."""
    clear(store)
    for column in range(COLUMNS):
        number = sight.hidden[column]
        for i in range(sight.shown[column]):
            card = sight.cards[column, i]
            number = lay(store, number, make_run(card, card))
        table[column] = number


@compiled
def look_at(table: Numbers, store: Store, sight: Sight) -> None:
    """The inverse of `set_out`."""
    cards = sight.stock
    for column in range(COLUMNS):
        number = table[column]
        pile = store.piles[number]
        cards += pile.cards
        place = pile.cards - pile.hidden
        sight.hidden[column], sight.shown[column] = pile.hidden, place
        while not is_bare(number):
            pile = store.piles[number]
            for card in range(tail(pile.run), head(pile.run) + 1):
                place -= 1
                sight.cards[column, place] = card
            number = pile.below
    sight.removed = (PACK_SIZE - cards) // KING


@compiled
def count_unseen(sight: Sight, unseen: Numbers) -> None:
    """By rank."""
    for card in range(1, KING + 1):
        unseen[card] = PACK_SIZE // KING - sight.removed
    for column in range(COLUMNS):
        for i in range(sight.shown[column]):
            unseen[rank(sight.cards[column, i])] -= 1
