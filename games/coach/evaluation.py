"""The network's value of a node: roughly, the log of the odds of winning from it.

The rows of its features are added up, and each positive sum is squared and weighted. The weights
depend on the suit count and the stage. All of it is in integers, so every machine agrees.
"""

import numpy as np

from games.coach.features import game_features, pile_features, table_features
from games.coach.network import CEILING, ROW_BITS, WIDTH
from games.coach.nodes import NOT_TURNED, Node
from games.coach.state import SearchState
from games.engine.cards import SUIT_COUNTS
from games.engine.rules import COLUMNS
from games.search.jit import Array, compiled

_ZERO, _TOP = np.int16(0), np.int16(CEILING << ROW_BITS)


@compiled
def heads_for(state: SearchState, node: Node) -> tuple[int, int]:
    deals = (state.stock + COLUMNS - 1) // COLUMNS
    return state.suits // 2, len(SUIT_COUNTS) + 2 * deals + (node.spare != NOT_TURNED)


@compiled
def sum_game(state: SearchState) -> None:
    """Once for each search, before `evaluate`."""
    count = game_features(state.suits, state.stock, state.unseen, state.features)
    _sum_rows(state, count, state.game_sum)


@compiled
def evaluate(state: SearchState, node: Node) -> int:
    total, pool, features = state.total, state.pool, state.features
    _sum_rows(state, table_features(pool, node, state.suits, state.unseen, features, 0), total)
    for column in range(COLUMNS):
        number = node.table[column]
        pile_sum = state.pile_sums[number]
        if not pool.piles[number].is_summed:
            pool.piles[number].is_summed = True
            _sum_rows(state, pile_features(pool, number, features, 0), pile_sum)
        for i in range(WIDTH):
            total[i] += pile_sum[i]

    by_suits, by_stage = heads_for(state, node)
    first, second = state.weights.heads[by_suits], state.weights.heads[by_stage]
    value = np.int32(0)  # Narrow integers let the processor take more at once.
    for i in range(WIDTH):
        level = min(max(np.int16(total[i] + state.game_sum[i]), _ZERO), _TOP)
        square = np.int16(np.int32(level * level) >> ROW_BITS)
        value = np.int32(value + square * np.int16(first[i] + second[i]))
    return int(value)


@compiled
def _sum_rows(state: SearchState, count: int, total: Array) -> None:
    for i in range(WIDTH):
        total[i] = 0
    for place in range(count):
        row = state.weights.rows[state.features[place]]
        for i in range(WIDTH):
            total[i] += row[i]
