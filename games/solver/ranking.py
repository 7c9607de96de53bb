"""Picking the cheapest of many records by counting, since costs are small whole numbers."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.solver.grid import Records
from games.solver.jit import compiled

COST_RANGE = 2048  # records that cost this much more than the cheapest count as equally poor

Indexes: TypeAlias = NDArray[np.int32]


class Sorter(NamedTuple):
    tally: Indexes  # by cost
    order: Indexes


def new_sorter(most_records: int) -> Sorter:
    return Sorter(np.empty(COST_RANGE, np.int32), np.empty(most_records, np.int32))


@compiled
def order_by_cost(records: Records, count: int, sorter: Sorter) -> None:
    """Fill `sorter.order` with the indexes of the first `count` records, cheapest first."""
    tally, order = sorter
    least = most = records[0].cost
    for i in range(count):
        least, most = min(least, records[i].cost), max(most, records[i].cost)
    last = min(most - least, COST_RANGE - 1)
    for bucket in range(last + 1):
        tally[bucket] = 0
    for i in range(count):
        tally[min(records[i].cost - least, last)] += 1
    total = 0
    for bucket in range(last + 1):
        tally[bucket], total = total, total + tally[bucket]
    for i in range(count):
        bucket = min(records[i].cost - least, last)
        order[tally[bucket]] = i
        tally[bucket] += 1


@compiled
def keep_cheapest(records: Records, count: int, keep: int, sorter: Sorter) -> int:
    """Move the `keep` cheapest of `count` records to the front. Returns the cost of the dearest."""
    order_by_cost(records, count, sorter)
    order = sorter.order
    dearest = records[order[keep - 1]].cost
    vacancy = keep
    for place in range(keep):
        if order[place] >= keep:
            while order[vacancy] >= keep:
                vacancy += 1
            records[order[vacancy]] = records[order[place]]
            vacancy += 1
    return int(dearest)
