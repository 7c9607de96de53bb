"""The learnt value of a stop: roughly, the log of the odds of winning from it.

The rows of its facts are added up, and each positive sum is squared and weighted. The weights
depend on the suit count and the stage. All of it is in integers, so every machine agrees.
"""

from typing import Any, TypeAlias

import numpy as np

from games.coach.features import FACTS, MOST_FACTS, game_facts, pile_facts, table_facts
from games.coach.piles import MOST_PILES, Store
from games.coach.sight import Numbers, Sight, count_unseen
from games.coach.stops import NOT_TURNED, Stop
from games.engine.cards import KING, SUIT_COUNTS
from games.engine.rules import COLUMNS
from games.solver.grid import MAX_DEALS
from games.solver.jit import compiled

WIDTH = 128
HEADS = len(SUIT_COUNTS) + 2 * (MAX_DEALS + 1)
ROW_BITS = 10  # binary places of a row's weights
HEAD_BITS = 12
VALUE_BITS = ROW_BITS + HEAD_BITS
CEILING = 4  # for a sum

WEIGHTS = np.dtype([("rows", np.int16, (FACTS, WIDTH)), ("heads", np.int16, (HEADS, WIDTH))])

# Sums are kept, since the stops of one search share most of their piles.
SCALES = np.dtype(
    [
        ("piles", np.int16, (MOST_PILES, WIDTH)),  # valid once the pile `is_weighed`
        ("game", np.int16, WIDTH),
        ("total", np.int16, WIDTH),
        ("facts", np.int16, MOST_FACTS),
        ("unseen", np.int16, KING + 1),
    ]
)

Weights: TypeAlias = Any
Scales: TypeAlias = Any


@compiled
def heads_for(sight: Sight, stop: Stop) -> tuple[int, int]:
    deals = (sight.stock + COLUMNS - 1) // COLUMNS
    return sight.suits // 2, len(SUIT_COUNTS) + 2 * deals + (stop.spare != NOT_TURNED)


@compiled
def weigh_game(scales: Scales, weights: Weights, sight: Sight) -> None:
    count_unseen(sight, scales.unseen)
    _sum(scales.game, weights, scales.facts, game_facts(sight, scales.unseen, scales.facts, 0))


@compiled
def value_of(stop: Stop, scales: Scales, weights: Weights, store: Store, sight: Sight) -> int:
    """`weigh_game` must have been given the sight."""
    total = scales.total
    count = table_facts(store, stop, sight.suits, scales.unseen, scales.facts, 0)
    _sum(total, weights, scales.facts, count)
    for column in range(COLUMNS):
        number = stop.table[column]
        pile = scales.piles[number]
        if not store.piles[number].is_weighed:
            store.piles[number].is_weighed = True
            _sum(pile, weights, scales.facts, pile_facts(store, number, scales.facts, 0))
        for i in range(WIDTH):
            total[i] += pile[i]

    by_suits, by_stage = heads_for(sight, stop)
    first, second = weights.heads[by_suits], weights.heads[by_stage]
    value = np.int32(0)  # Narrow integers let the processor take more at once.
    for i in range(WIDTH):
        level = min(max(np.int16(total[i] + scales.game[i]), _ZERO), _TOP)
        square = np.int16(np.int32(level * level) >> ROW_BITS)
        value = np.int32(value + square * np.int16(first[i] + second[i]))
    return int(value)


_ZERO, _TOP = np.int16(0), np.int16(CEILING << ROW_BITS)


@compiled
def _sum(total: Numbers, weights: Weights, facts: Numbers, count: int) -> None:
    for i in range(WIDTH):
        total[i] = 0
    for fact in range(count):
        row = weights.rows[facts[fact]]
        for i in range(WIDTH):
            total[i] += row[i]
