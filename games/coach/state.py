"""The memory of a search, and how a visible table gets in and out. It holds no hidden card."""

from typing import Any

import numpy as np

from games.coach.features import MOST_ACTIVE
from games.coach.network import WEIGHTS, WIDTH, Weights
from games.coach.nodes import FRONTIER, MOST_NODES, NODE
from games.coach.piles import GAP, MOST_PILES, PILE_POOL, clear, lay
from games.coach.steps import MOST_STEPS
from games.engine.cards import KING, PACK_SIZE
from games.engine.rules import COLUMNS, RUNS_TO_WIN
from games.engine.visible import FACE_DOWN, VisibleTable
from games.search.jit import Array, compiled, struct
from games.search.runs import FLOOR, head, make_run, rank, tail

SLOTS = 2 * MOST_NODES
# The costs compare like with like well, so each kind of node has its own shortlist. Those that
# bring a new card are told apart by their turned cards and their gaps.
WON, IDLE, REVEALING = range(3)
KINDS = REVEALING + 4 * 3

SEARCH_STATE = struct(
    weights=WEIGHTS,
    pile_sums=(np.int16, (MOST_PILES, WIDTH)),  # kept, since nodes share most of their piles
    game_sum=(np.int16, WIDTH),
    total=(np.int16, WIDTH),
    features=(np.int16, MOST_ACTIVE),
    pool=PILE_POOL,
    frontier=FRONTIER,
    nodes=(NODE, MOST_NODES),
    count=np.int64,  # of the nodes
    index=(np.int32, SLOTS),  # of the nodes, by key
    mask=np.int64,  # a small search uses little of the index, which keeps it in cache
    least=(np.int32, KINDS),  # the lowest score of each kind of node
    is_guided=np.bool_,  # whether the network now orders the frontier
    chosen=np.int64,  # the best node before its gaps were filled
    positions=np.int64,  # the nodes of every search so far
    steps=(np.int16, MOST_STEPS),
    takers=(np.int16, KING + 2),
    lifted=(np.int16, KING),
    unseen=(np.int16, KING + 1),  # cards, by rank
    suits=np.int8,
    removed=np.int8,  # full runs
    stock=np.int8,
    columns=(np.int8, (COLUMNS, PACK_SIZE + 1)),  # the piles of a VisibleTable, each ended by 0
)
SearchState = Any


def new_state(weights: Weights, suits: int) -> SearchState:
    state = np.zeros(1, SEARCH_STATE)[0]
    state["weights"], state["suits"] = weights, suits
    return state


def set_table(state: SearchState, table: VisibleTable) -> None:
    state["columns"] = np.array(table.piles, f"S{PACK_SIZE + 1}").view(np.int8).reshape(COLUMNS, -1)
    state["stock"], state["removed"] = table.stock, (PACK_SIZE - table.stock - table.cards) // KING


def get_table(state: SearchState) -> VisibleTable:
    piles = (column.tobytes().partition(b"\0")[0] for column in state["columns"])
    return VisibleTable(tuple(piles), int(state["stock"]))


@compiled
def read_columns(state: SearchState, table: Array) -> None:
    """Start the pool afresh, write each column's pile to `table`, and count the unseen cards."""
    clear(state.pool)
    for i in range(KING + 1):
        state.unseen[i] = RUNS_TO_WIN - state.removed
    for column in range(COLUMNS):
        number = GAP
        for card in state.columns[column]:
            if card == 0:
                break
            state.unseen[rank(card)] -= 1
            number = lay(state.pool, number, make_run(card, card)) if rank(card) else number + 1
        table[column] = number


@compiled
def write_columns(state: SearchState, table: Array) -> None:
    cards = state.stock
    for column in range(COLUMNS):
        pile = state.pool.piles[table[column]]
        place = pile.cards
        cards += place
        state.columns[column, place] = 0
        while pile.run != FLOOR:
            for card in range(tail(pile.run), head(pile.run) + 1):
                place -= 1
                state.columns[column, place] = card
            pile = state.pool.piles[pile.below]
        for i in range(place):
            state.columns[column, i] = FACE_DOWN
    state.removed = (PACK_SIZE - cards) // KING
