"""The rating: Elo's, against four opponents whose own ratings never move."""

from collections.abc import Iterable, Sequence

from games.coach.levels import Level
from games.results.outcomes import HouseResult, Outcome, merit

# By suit count, as `python -m benchmarks.ladder` fits them. Every stored rating rests on these.
HOUSE_RATINGS = {
    1: {Level.NOVICE: 1380, Level.CLUB: 1630, Level.EXPERT: 1790, Level.MASTER: 2000},
    2: {Level.NOVICE: 1320, Level.CLUB: 1680, Level.EXPERT: 1900, Level.MASTER: 2000},
    4: {Level.NOVICE: 1110, Level.CLUB: 1450, Level.EXPERT: 1880, Level.MASTER: 2000},
}
FIRST_RATING = 1500
PROVISIONAL_GAMES = 10

# Beating one more level is worth about this much, so steps of 1/n of it average the first n games.
_POINTS_A_LEVEL = 300
# From the 37th game on. It lets a rating follow a player who improves.
_LEAST_STEP = 8


def levels_beaten(outcome: Outcome, house: Sequence[HouseResult]) -> float:
    """A tie is half."""
    mine = merit(outcome)
    return sum((mine > theirs) + (mine == theirs) / 2 for theirs in map(merit, house))


def counted_as(beaten: float | None, eligible: bool, forfeited: bool) -> float | None:
    """None if it is not rated. A forfeited game loses to every level.

    To leave it out could raise the rating, even after a win, as later games would weigh more.
    """
    if beaten is None or not (eligible or forfeited):
        return None
    return 0 if forfeited else beaten


def rating_after(games: Iterable[float | None], suits: int) -> int | None:
    """Each game is what it is `counted_as`. None if none is rated."""
    rating, rated = FIRST_RATING, [beaten for beaten in games if beaten is not None]
    for number, beaten in enumerate(rated, 1):
        rating += change_for(beaten, rating, number, suits)
    return rating if rated else None


def expected(rating: float, opponent: float) -> float:
    return float(1 / (1 + 10 ** ((opponent - rating) / 400)))


def change_for(beaten: float, rating: int, number: int, suits: int) -> int:
    """What a player's `number`th rated game, counting from 1, adds to their rating."""
    surprise = beaten - sum(expected(rating, level) for level in HOUSE_RATINGS[suits].values())
    return round(max(_POINTS_A_LEVEL / (number + 1), _LEAST_STEP) * surprise)


def is_provisional(games: int) -> bool:
    return games < PROVISIONAL_GAMES
