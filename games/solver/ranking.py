"""Picking the cheapest of many records by counting, since costs are small whole numbers."""

from typing import NamedTuple

from games.search.jit import Array, compiled

COST_RANGE = 2048  # records that cost this much more than the cheapest count as equally poor


class Sorter(NamedTuple):
    tally: Array  # by cost
    order: Array


@compiled
def order_by_cost(records: Array, count: int, sorter: Sorter) -> None:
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
def keep_cheapest(records: Array, count: int, keep: int, sorter: Sorter) -> int:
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
