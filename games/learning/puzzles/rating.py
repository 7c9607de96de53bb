"""The third step: a puzzle's first rating. After that, players and puzzles are rated by Glicko.

An attempt is a game between the two. A deviation never falls below a floor, which lets a rating
follow a player who improves. That takes the place of Glicko's growth with time.
"""

from math import log, log2, pi, sqrt
from typing import NamedTuple

from games.learning.puzzles.tagging import Tags

LEAST_DEVIATION = 60
# A player's next puzzle is any of the few that are nearest to this far below their rating. So they
# solve about two in three, and two players at one rating get different ones.
NEAREST, EASIER_BY = 5, 100
_Q = log(10) / 400


class Rating(NamedTuple):
    value: int
    deviation: float


# Among the easier puzzles, since most players are not experts.
NEW_PLAYER = Rating(1000, 300)


def first_rating(suits: int, moves: int, tags: Tags) -> Rating:
    """The weights are a guess, so the deviation is wide, and attempts soon correct it."""
    value = 400 + 100 * moves + 50 * log2(suits) + 60 * tags["odd_moves"]
    value += 50 * log2(tags["starts"] / tags["right_starts"]) + 15 * log2(tags["tables"])
    return Rating(round(value), 200)


def rated(own: Rating, other: Rating, has_won: bool) -> Rating:
    trust = 1 / sqrt(1 + 3 * (_Q * other.deviation / pi) ** 2)
    expected = 1 / (1 + 10 ** (trust * (other.value - own.value) / 400))
    variance = 1 / (own.deviation**-2 + (_Q * trust) ** 2 * expected * (1 - expected))
    change = _Q * variance * trust * (has_won - expected)
    return Rating(own.value + round(change), max(sqrt(variance), LEAST_DEVIATION))
