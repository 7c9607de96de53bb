"""The site's engines, as anyone could run them beside the table."""

from collections.abc import Callable, Sequence

from games.coach.levels import PLANNER, Level
from games.coach.player import MANNERS, Coach
from games.coach.scene import Scene
from games.engine import Action, Position, suggest

# What to play next, up to a new card at most. Nothing, once there is nothing left to try.
Advice = Callable[[Position], Sequence[Action]]


def advisers(suits: int) -> dict[str, Advice]:
    """The hint planner, then each level by its name."""
    coach = Coach()

    def advice_of(level: Level) -> Advice:
        return lambda seen: coach.plan(Scene.of(seen, suits), MANNERS[level]).actions

    return {PLANNER: _hint, **{level.value: advice_of(level) for level in Level}}


def _hint(seen: Position) -> list[Action]:
    return [action] if (action := suggest(seen)) else []
