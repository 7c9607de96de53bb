"""How a table looks once new cards have shown, after a short search."""

import numpy as np

from games.coach.nodes import ROOT
from games.coach.params import SearchParams
from games.coach.playout import search_after_showing
from games.coach.state import SearchState
from games.engine.rules import COLUMNS
from games.search.jit import Array, kernel, struct

OUTLOOK = struct(
    value=np.int32,  # these three are those of the best plan's node
    score=np.int32,
    waste=np.int32,
    links=np.int32,  # these two are those of the piles as the cards fell
    breaks=np.int32,
    positions=np.int32,  # how many the search found
)


@kernel
def look_at_each(
    state: SearchState, params: SearchParams, start: Array, hidden: Array, deals: bool, out: Array
) -> None:
    """Each row of `hidden` gives one OUTLOOK. `start` is a copy of `state.columns`."""
    stock, removed = state.stock, state.removed
    for row in range(len(hidden)):
        state.stock, state.removed = stock, removed
        for column in range(COLUMNS):
            for place in range(len(start[column])):
                state.columns[column, place] = start[column, place]
        best, outlook = (
            state.nodes[search_after_showing(state, params, hidden[row], deals)],
            out[row],
        )
        outlook.value, outlook.score, outlook.waste = best.value, best.score, best.waste
        outlook.links, outlook.breaks, outlook.positions = 0, 0, state.count
        for column in range(COLUMNS):
            pile = state.pool.piles[state.nodes[ROOT].table[column]]
            outlook.links += pile.links
            outlook.breaks += pile.breaks
