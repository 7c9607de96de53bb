"""Best-first search for the cheapest place to stop. It counts moves tried, never time."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from games.engine.hints import costs
from games.engine.hints.layout import Layout, Piles, carry, options, table_cost
from games.engine.hints.piles import TURNED
from games.engine.notation import Move

BUDGET = 2500
LAST_CHANCE_BUDGET = 20_000  # with no stock and no plan yet, giving up ends the game

_Step = tuple[int, int, int]  # a Move's fields: the search makes too many to name them


class Plan(NamedTuple):
    cost: int  # of the table where it stops, and of the moves that lead there
    first: Move | None  # None for the plan of staying put
    turns_a_card: bool = False


def best_plan(layout: Layout) -> Plan:
    *_, best = better_plans(layout)
    return best


def better_plans(layout: Layout) -> Iterator[Plan]:
    """Staying put, then each plan found that is cheaper than all before it."""
    useful_gap = costs.GAP_AFTER_TURN if layout.has_stock else costs.GAP_IN_ENDGAME
    idle_gap = costs.GAP_TO_FILL if layout.deal_needs_full_table else useful_gap
    start = table_cost(layout.piles)
    best = start + idle_gap * layout.piles.count(b"")
    yield Plan(best, None)

    budget = BUDGET if layout.has_stock else LAST_CHANCE_BUDGET
    tried = 0
    seen: set[Piles] = set()
    # Priority, tie-break, cost, whether a card has turned, first step, piles before, last step.
    frontier: list[tuple[int, int, int, bool, _Step | None, Piles, _Step | None]]
    frontier = [(0, 0, start, False, None, layout.piles, None)]
    while frontier and tried < budget:
        _, _, cost, turned, first, piles, last = heappop(frontier)
        if last:
            piles = carry(piles, *last)
        if (key := tuple(sorted(piles))) in seen:
            continue
        seen.add(key)
        gaps = piles.count(b"")
        for source, size, target, change, rest, landed in options(piles):
            tried += 1
            step = source, size, target
            new_cost = cost + change + (costs.MOVE_AFTER_TURN if turned else costs.MOVE)
            new_gaps = gaps + (not rest) + (not landed) - (not piles[target])
            new_turned = turned or TURNED in rest or TURNED in landed
            if new_turned:
                stop = new_cost + new_gaps * useful_gap + costs.ANY_CARD_TURNED
            else:
                stop = new_cost + new_gaps * idle_gap
            if stop < best:
                best, budget = stop, BUDGET
                yield Plan(best, Move(*(first or step)), new_turned)
            priority = new_cost + new_gaps * costs.GAP_WHILE_SEARCHING
            heappush(frontier, (priority, tried, new_cost, new_turned, first or step, piles, step))
