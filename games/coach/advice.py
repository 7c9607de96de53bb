"""The site's engines, as anyone could run them beside the table."""

from collections.abc import Callable, Sequence

from games.coach.levels import BEST, PLANNER, Level
from games.coach.player import Coach
from games.engine import Action, Position, suggest
from games.engine.visible import VisibleTable

# What to play next, up to a new card at most. Nothing, once there is nothing left to try.
Adviser = Callable[[Position], Sequence[Action]]


def advisers(suits: int) -> dict[str, Adviser]:
    """The hint planner, then each level by its name."""

    def adviser(coach: Coach) -> Adviser:
        return lambda seen: coach.plan(VisibleTable.of(seen)).actions

    levels = {str(level): adviser(Coach(suits, level)) for level in (*Level, BEST)}
    return {PLANNER: _hint, **levels}


def _hint(seen: Position) -> list[Action]:
    return [action] if (action := suggest(seen)) else []
