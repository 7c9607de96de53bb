"""Playing a game out at compiled speed. The dealer knows the hidden cards; the search does not."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.random import Generator

from games.coach.nodes import NOT_TURNED, ROOT, Node
from games.coach.params import SearchParams
from games.coach.piles import MOST_FACE_DOWN, is_turning, lay
from games.coach.search import search
from games.coach.state import SearchState, read_columns, write_columns
from games.engine.cards import PACK_SIZE, full_run, pack
from games.engine.rules import COLUMNS
from games.engine.visible import FACE_DOWN, VisibleTable, encode_card
from games.search.jit import Array, compiled, kernel
from games.search.runs import make_run

# `hidden` is one way that the unseen cards may lie: each column's from the floor up, then the
# stock, from the last card dealt to the next.
STOCK = COLUMNS * MOST_FACE_DOWN


def unseen_cards(table: VisibleTable, suits: int, runs: Iterable[str]) -> list[int]:
    """What is left of the pack, in its order, once the full runs of these suits have gone."""
    left = Counter(map(encode_card, pack(suits)))
    left.subtract(encode_card(card) for suit in runs for card in full_run(suit))
    left.subtract(b"".join(table.piles))
    return list(left.elements())


def places_of(table: VisibleTable) -> list[int]:
    """Where a `hidden` has this table's unseen cards."""
    places = [
        column * MOST_FACE_DOWN + level
        for column, pile in enumerate(table.piles)
        for level in range(pile.count(FACE_DOWN))
    ]
    return [*places, *range(STOCK, STOCK + table.stock)]


def shuffles(table: VisibleTable, cards: list[int], count: int, rng: Generator) -> Array:
    """`count` ways for the unseen cards to lie, each a `hidden`."""
    hidden = np.zeros((count, STOCK + PACK_SIZE), np.int8)
    tiled = np.tile(np.array(cards, np.int8), (count, 1))
    hidden[:, places_of(table)] = rng.permuted(tiled, axis=1)
    return hidden


def fixed_shuffles(table: VisibleTable, suits: int, runs: Iterable[str], count: int) -> Array:
    """Games that looked the same get the same ones, and so are told the same."""
    return shuffles(table, unseen_cards(table, suits, runs), count, np.random.default_rng(0))


@kernel
def play_out(
    state: SearchState, params: SearchParams, hidden: Array, deals_first: bool, stock: int
) -> int:
    """Play on to the end, or until the stock is down to that. Returns the last plan's node."""
    best = search_after_showing(state, params, hidden, deals_first)
    while state.stock > stock and not is_over(state, best):
        follow(state, best, hidden)
        best = search(state, params)
    return best


@compiled
def is_over(state: SearchState, best: int) -> bool:
    return bool(best == ROOT and state.stock == 0 and state.nodes[best].spare == NOT_TURNED)


@compiled
def follow(state: SearchState, number: int, hidden: Array) -> None:
    """Play the plan that ends at this node, up to its first new card."""
    node = stop_of(state, number)
    _show_cards(state, node.table, hidden, node.spare == NOT_TURNED)


@compiled
def stop_of(state: SearchState, number: int) -> Node:
    """Where the plan that ends at this node is about to show its first new card."""
    while number != ROOT and state.nodes[state.nodes[number].parent].spare != NOT_TURNED:
        number = state.nodes[number].parent
    return state.nodes[number]


@compiled
def search_after_showing(
    state: SearchState, params: SearchParams, hidden: Array, deals: bool
) -> int:
    """`state.columns` is about to show new cards, by a deal or because one is turning."""
    table = state.nodes[ROOT].table
    read_columns(state, table)
    _show_cards(state, table, hidden, deals)
    return search(state, params)


@compiled
def _show_cards(state: SearchState, table: Array, hidden: Array, deals: bool) -> None:
    for column in range(COLUMNS):
        if deals and state.stock:
            state.stock -= 1
            card = hidden[STOCK + state.stock]
            table[column] = lay(state.pool, table[column], make_run(card, card))
        if is_turning(table[column]):
            under = table[column] - 1
            card = hidden[column * MOST_FACE_DOWN + under]
            table[column] = lay(state.pool, under, make_run(card, card))
    write_columns(state, table)
