"""Playing a game out at compiled speed. The dealer knows the cards, and the search does not."""

from typing import Any, TypeAlias

import numpy as np

from games.coach.piles import MOST_FACE_DOWN, is_turning, lay
from games.coach.search import START, Manner, Mind, search
from games.coach.sight import Numbers, Sight, look_at, set_out
from games.coach.stops import NOT_TURNED
from games.engine.cards import PACK_SIZE
from games.engine.rules import COLUMNS
from games.solver.jit import compiled, kernel
from games.solver.runs import make_run

# One way that the unseen cards may lie: each column's from the floor up, then the stock, from the
# last card dealt to the next.
STOCK = COLUMNS * MOST_FACE_DOWN
LIE_SIZE = STOCK + PACK_SIZE

Lie: TypeAlias = Any


def lies_for(sight: Sight, unseen: list[int], count: int, random: np.random.Generator) -> Numbers:
    """`count` shuffles of the unseen cards, each as a lie."""
    places = [
        column * MOST_FACE_DOWN + level
        for column, hidden in enumerate(sight["hidden"])
        for level in range(hidden)
    ]
    places += range(STOCK, STOCK + int(sight["stock"]))
    lies = np.zeros((count, LIE_SIZE), np.int8)
    lies[:, places] = random.permuted(np.tile(np.array(unseen, np.int8), (count, 1)), axis=1)
    return lies


@kernel
def play_out(mind: Mind, manner: Manner, lie: Lie, deals_first: bool, stock: int) -> int:
    """Play `mind.sight` on to the end, or until the stock is down to that. Returns its plan."""
    table = mind.stops[START].table
    set_out(mind.sight, mind.store, table)
    show_cards(mind, table, lie, deals_first)
    while True:
        best = search(mind, manner)
        if mind.sight.stock <= stock or is_dead_end(mind, best):
            return best
        follow(mind, best, lie)


@compiled
def is_dead_end(mind: Mind, best: int) -> bool:
    """Won or lost."""
    return bool(best == START and mind.sight.stock == 0 and mind.stops[best].spare == NOT_TURNED)


@compiled
def first_turn(mind: Mind, number: int) -> int:
    """The stop up to which the plan that ends at this one is played."""
    while number != START and mind.stops[mind.stops[number].previous].spare != NOT_TURNED:
        number = mind.stops[number].previous
    return number


@compiled
def follow(mind: Mind, best: int, lie: Lie) -> int:
    """Play the plan, and bring `mind.sight` up to date. Returns how many actions that took."""
    stop = mind.stops[first_turn(mind, best)]
    deals = stop.spare == NOT_TURNED and mind.sight.stock > 0
    show_cards(mind, stop.table, lie, deals)
    return int(stop.moves + deals)


@compiled
def show_cards(mind: Mind, table: Numbers, lie: Lie, deals: bool) -> None:
    for column in range(COLUMNS):
        if deals and mind.sight.stock:
            mind.sight.stock -= 1
            card = lie[STOCK + mind.sight.stock]
            table[column] = lay(mind.store, table[column], make_run(card, card))
        if is_turning(table[column]):
            hidden = table[column] - 1
            card = lie[column * MOST_FACE_DOWN + hidden]
            table[column] = lay(mind.store, hidden, make_run(card, card))
    look_at(table, mind.store, mind.sight)
