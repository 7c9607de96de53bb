"""Reading the ladder."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from games.challenges.groups import EVERYONE, PlayerGroup
from games.challenges.rankings import Ranking, Row, better_than
from games.ladder.models import LADDER_ORDER, Rating
from games.ladder.scale import PROVISIONAL_GAMES


@dataclass(frozen=True)
class Ladder(Ranking):
    """A provisional rating is not listed, so its player's own row has no rank."""

    suits: int
    bots: bool = False
    among: PlayerGroup = EVERYONE

    @property
    def is_tried(self) -> bool:
        """Someone has a rating here, if only a provisional one."""
        return self._all().exists()

    def count(self) -> int:
        return self._ranked().count()

    def rows(self, first_rank: int, count: int) -> list[Row]:
        found = self._ranked().order_by(*LADDER_ORDER)[first_rank - 1 :][:count]
        return [_row(rating, rank) for rank, rating in enumerate(found, first_rank)]

    def row_of(self, user: User) -> Row | None:
        mine = self._all().filter(player=user).first()
        if mine is None:
            return None
        if mine.provisional:
            return _row(mine, None)
        return _row(mine, self._ranked().filter(better_than(mine, LADDER_ORDER)).count() + 1)

    def _ranked(self) -> QuerySet[Rating]:
        return self._all().filter(games__gte=PROVISIONAL_GAMES)

    def _all(self) -> QuerySet[Rating]:
        # A bar on a long career takes the rating itself only a few seconds later.
        theirs = Rating.objects.filter(player__bot=self.bots, player__barred=False)
        ratings = theirs.filter(suits=self.suits)
        return self.among.narrow(ratings.select_related("player"))


class RatingComparison(NamedTuple):
    suits: list[int]  # those in which anyone is rated
    rows: list[tuple[str, list[Rating | None]]]  # by name, with a rating for each of `suits`

    @property
    def has_provisional(self) -> bool:
        return any(rating.provisional for _, theirs in self.rows for rating in theirs if rating)


def compare_ratings(among: PlayerGroup, count: int) -> RatingComparison:
    """The best rated of a few people, side by side. Those with only provisional ones come last."""
    ratings = among.narrow(Rating.objects.filter(player__bot=False).select_related("player"))
    by_name: dict[str, dict[int, Rating]] = {}
    for rating in sorted(ratings.order_by(*LADDER_ORDER), key=lambda each: each.provisional):
        by_name.setdefault(rating.player.username, {})[rating.suits] = rating
    best = list(by_name.items())[:count]
    suits = sorted({suits for _, theirs in best for suits in theirs})
    return RatingComparison(suits, [(name, list(map(theirs.get, suits))) for name, theirs in best])


def _row(rating: Rating, rank: int | None) -> Row:
    return {
        "rank": rank,
        "username": rating.player.username,
        "rating": rating.value,
        "games": rating.games,
        "provisional": rating.provisional,
    }
