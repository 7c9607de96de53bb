"""How much a new card changed the chance, beside others that could have come.

Its mean is zero, so taking it out of a result leaves the same lesson with far less noise.
"""

import math

from games.coach.levels import BEST
from games.coach.network import VALUE_BITS
from games.coach.nodes import NOT_TURNED, Node
from games.coach.params import LEVEL_PARAMS
from games.coach.piles import MOST_FACE_DOWN
from games.coach.playout import STOCK, search_after_showing
from games.coach.state import SearchState, write_columns
from games.engine.rules import COLUMNS
from games.search.bits import scramble
from games.search.jit import Array, compiled
from games.search.runs import rank

DRAWS_FOR_A_CARD, DRAWS_FOR_A_DEAL = 7, 16  # The real one is among them.
_GLANCE = LEVEL_PARAMS[BEST]._replace(budget=300, margin=400, guided=0)


@compiled
def luck_at(
    state: SearchState, stop: Node, hidden: Array, scratch: SearchState, room: Array
) -> float:
    """`room` has two rows, each as long as `hidden`."""
    places, other, count = room[0], room[1], 0
    for column in range(COLUMNS):
        for level in range(state.pool.piles[stop.table[column]].hidden):
            places[count] = column * MOST_FACE_DOWN + level
            count += 1
    for level in range(state.stock):
        places[count] = STOCK + level
        count += 1

    deals = stop.spare == NOT_TURNED
    draws, real, total = DRAWS_FOR_A_DEAL if deals else DRAWS_FOR_A_CARD, 0.0, 0.0
    if not deals:
        _sort_by_rank(places, count, hidden, stop.key)
    write_columns(state, stop.table)
    for draw in range(draws):
        # The cards lie at random, so moving them all along gives another fair shuffle.
        for i in range(count):
            other[places[i]] = hidden[places[(i + draw * count // draws) % count]]
        _copy_table(state, scratch)
        value = scratch.nodes[search_after_showing(scratch, _GLANCE, other, deals)].value
        chance = 1 / (1 + math.exp(-value / (1 << VALUE_BITS)))
        real, total = chance if draw == 0 else real, total + chance
    return real - total / draws


@compiled
def _sort_by_rank(places: Array, count: int, hidden: Array, seed: int) -> None:
    """So that a few draws spread over the ranks. Ties fall at random, which keeps them fair."""
    for i in range(1, count):
        while i and _order(places[i], hidden, seed) < _order(places[i - 1], hidden, seed):
            places[i], places[i - 1] = places[i - 1], places[i]
            i -= 1


@compiled
def _order(place: int, hidden: Array, seed: int) -> int:
    return rank(hidden[place]) << 16 | scramble(seed + place) & 0xFFFF


@compiled
def _copy_table(state: SearchState, scratch: SearchState) -> None:
    scratch.stock, scratch.removed = state.stock, state.removed
    for column in range(COLUMNS):
        for place in range(len(state.columns[column])):
            scratch.columns[column, place] = state.columns[column, place]
