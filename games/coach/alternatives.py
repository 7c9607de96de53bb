"""Which first moves the coach rates about as well as its own."""

from collections.abc import Sequence
from typing import NamedTuple

from games.coach.levels import BEST
from games.coach.params import LEVEL_PARAMS
from games.coach.player import Coach, Plan
from games.engine import Action
from games.engine.visible import VisibleTable

# Of the gap between the better move and the one that was played.
SHARE_FORGIVEN = 0.25
_PARAMS = LEVEL_PARAMS[BEST]._replace(budget=10_000)


class Alternatives(NamedTuple):
    good: list[Action]  # The better one comes first, and the one played is never among them.
    cost: float  # of the one played, in the chance of winning


def alternatives(
    table: VisibleTable, suits: int, legal: Sequence[Action], better: Action, played: Action
) -> Alternatives:
    coach = Coach(suits, BEST)
    plans = {action: coach.plan_after(table, action, _PARAMS) for action in legal}
    chances = {action: coach.chance(plan) for action, plan in plans.items()}
    cost = chances[better] - chances[played]
    least = chances[better] - SHARE_FORGIVEN * max(cost, 0)

    def is_good(action: Action) -> bool:
        plan, best = plans[action], plans[better]
        # The same mistake into another empty column is still that mistake.
        is_the_mistake = _end_of(plan) == _end_of(plans[played])
        is_a_detour = _end_of(plan) == _end_of(best) and len(plan.actions) > len(best.actions)
        return chances[action] >= least and not (is_the_mistake or is_a_detour)

    return Alternatives(list(dict.fromkeys([better, *filter(is_good, legal)])), cost)


def _end_of(plan: Plan) -> list[bytes]:
    return sorted(plan.end.piles)
