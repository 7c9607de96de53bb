"""The site's engines, as anyone could run them beside the table."""

from collections.abc import Callable, Sequence

from games.coach.levels import PLANNER, Level
from games.coach.player import LEVEL_PARAMS, Coach
from games.engine import Action, Position, suggest
from games.engine.visible import VisibleTable

# What to play next, up to a new card at most. Nothing, once there is nothing left to try.
Adviser = Callable[[Position], Sequence[Action]]


def advisers(suits: int) -> dict[str, Adviser]:
    """The hint planner, then each level by its name."""
    coach = Coach(suits)

    def adviser(level: Level) -> Adviser:
        return lambda seen: coach.plan(VisibleTable.of(seen), LEVEL_PARAMS[level]).actions

    return {PLANNER: _hint, **{level.value: adviser(level) for level in Level}}


def _hint(seen: Position) -> list[Action]:
    return [action] if (action := suggest(seen)) else []
