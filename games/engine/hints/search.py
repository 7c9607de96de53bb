"""Best-first search for the cheapest plan. It counts moves, never time, so all machines agree."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import chain
from typing import NamedTuple

from games.engine.hints import costs
from games.engine.hints.moves import options, table_cost
from games.engine.notation import Action, Command, Move
from games.engine.visible import TURNED, Piles, VisibleTable, carry

BUDGET = 2500
LAST_CHANCE_BUDGET = 20_000  # with no stock and no plan yet, giving up ends the game

_Step = tuple[int, int, int]  # a Move's fields: the search makes too many to name them


class ScoredPlan(NamedTuple):
    cost: int  # of the table where it stops, and of the moves that lead there
    first: Move | None  # None for the plan of staying put
    turns_a_card: bool = False


def best_plan(table: VisibleTable) -> ScoredPlan:
    *_, best = better_plans(table)
    return best


def best_line_without(table: VisibleTable, action: Action) -> list[Action]:
    """What the planner would play up to a new card, if it could not begin with that."""
    firsts = (plan.first for plan in reversed(list(better_plans(table))))
    others = (Move(*option[:3]) for option in sorted(options(table.piles), key=lambda o: o[3]))
    move = next((move for move in chain(firsts, others) if move and move != action), None)
    line: list[Action] = []
    while move:
        line.append(move)
        if (table := table.after(move)).is_turning:
            return line
        move = best_plan(table).first
    can_deal = table.stock and not table.must_fill_gap and (line or action is not Command.DEAL)
    return [*line, Command.DEAL] if can_deal else line


def better_plans(table: VisibleTable) -> Iterator[ScoredPlan]:
    """Staying put, then each plan found that is cheaper than all before it."""
    useful_gap = costs.GAP_AFTER_TURN if table.stock else costs.GAP_IN_ENDGAME
    idle_gap = costs.GAP_TO_FILL if table.deal_needs_full_table else useful_gap
    start = table_cost(table.piles)
    best = start + idle_gap * table.piles.count(b"")
    yield ScoredPlan(best, None)

    budget = BUDGET if table.stock else LAST_CHANCE_BUDGET
    tried = 0
    seen: set[Piles] = set()
    # Priority, tie-break, cost, whether a card has turned, first step, piles before, last step.
    frontier: list[tuple[int, int, int, bool, _Step | None, Piles, _Step | None]]
    frontier = [(0, 0, start, False, None, table.piles, None)]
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
                total = new_cost + new_gaps * useful_gap + costs.ANY_CARD_TURNED
            else:
                total = new_cost + new_gaps * idle_gap
            if total < best:
                best, budget = total, BUDGET
                yield ScoredPlan(best, Move(*(first or step)), new_turned)
            priority = new_cost + new_gaps * costs.GAP_WHILE_SEARCHING
            heappush(frontier, (priority, tried, new_cost, new_turned, first or step, piles, step))
