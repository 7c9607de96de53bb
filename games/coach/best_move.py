"""A game's best move: where the player gained most by not doing the obvious thing."""

from collections.abc import Iterable

from games.coach.levels import BEST, Level
from games.coach.params import LEVEL_PARAMS
from games.coach.player import Coach
from games.coach.stretches import Stretch
from games.engine import Command

LEAST_GAIN = 0.01
_PARAMS = LEVEL_PARAMS[BEST]._replace(budget=6000)


def best_move(coach: Coach, own: Iterable[Stretch]) -> int | None:
    """Its seq. The obvious thing is what Novice would do."""
    novice, gains = Coach(coach.suits, Level.NOVICE), {}
    for stretch in own:
        first, last = stretch.steps[0], stretch.steps[-1]
        obvious = novice.plan(first.table)
        if obvious.actions and (n := stretch.leaves_at(obvious.actions)) is not None:
            plain = (
                coach.plan_after(obvious.end, Command.DEAL, _PARAMS)
                if obvious.deals
                else coach.plan(obvious.end, _PARAMS)
            )
            played = coach.plan_after(last.table, last.action, _PARAMS)
            gains[stretch.steps[n].seq] = coach.chance(played) - coach.chance(plain)
    seq = max(gains, key=gains.__getitem__, default=None)
    return seq if seq is not None and gains[seq] >= LEAST_GAIN else None
