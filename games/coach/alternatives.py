"""Which first moves the coach rates about as well as its own."""

from collections.abc import Sequence

from games.coach.levels import BEST
from games.coach.params import LEVEL_PARAMS
from games.coach.player import Coach
from games.engine import Action
from games.engine.visible import VisibleTable

# Of the gap between the better move and the one that was played.
SHARE_FORGIVEN = 0.25
_PARAMS = LEVEL_PARAMS[BEST]._replace(budget=10_000)


def good_actions(
    table: VisibleTable, suits: int, legal: Sequence[Action], better: Action, played: Action
) -> list[Action]:
    """`better` comes first, and `played` is never among them."""
    coach = Coach(suits, BEST)
    plans = {action: coach.plan_after(table, action, _PARAMS) for action in legal}
    chances = {action: coach.chance(plan) for action, plan in plans.items()}
    least = chances[better] - SHARE_FORGIVEN * max(chances[better] - chances[played], 0)

    def leads_to(action: Action) -> object:
        return sorted(plans[action].end.piles)

    # The same mistake into another empty column is still that mistake.
    good = (a for a in legal if chances[a] >= least and leads_to(a) != leads_to(played))
    return list(dict.fromkeys([better, *good]))
