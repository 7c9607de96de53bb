"""The strengths at which the coach plays as the house."""

from enum import StrEnum

from games.engine import Rules


class Level(StrEnum):
    """Weakest first."""

    NOVICE = "novice"
    CLUB = "club"
    EXPERT = "expert"
    MASTER = "master"


# The strongest play, which coaching uses. It is not a house level, so it is free to improve.
BEST = "best"
# The engine behind the Hint button, where it is named beside the levels.
PLANNER = "planner"

# Of 100 fresh deals, by suit count, as `python -m benchmarks.coach` measures them.
MASTER_WINS = {
    Rules.CLASSIC: {1: 97, 2: 82, 4: 46},
    Rules.BICYCLE: {1: 98, 2: 88, 4: 59},
}
