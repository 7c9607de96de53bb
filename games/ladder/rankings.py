"""Reading the ladder."""

from dataclasses import dataclass

from django.db.models import QuerySet

from accounts.models import User
from games.challenges.circles import EVERYONE, Circle
from games.challenges.rankings import Ranking, Row, better_than
from games.ladder.models import LADDER_ORDER, Rating
from games.ladder.scale import PROVISIONAL_GAMES


@dataclass(frozen=True)
class Ladder(Ranking):
    """A provisional rating is not listed, so its player's own row has no rank."""

    suits: int
    bots: bool = False
    among: Circle = EVERYONE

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
        ratings = Rating.objects.filter(suits=self.suits, player__bot=self.bots)
        return self.among.narrow(ratings.select_related("player"))


def _row(rating: Rating, rank: int | None) -> Row:
    return {
        "rank": rank,
        "username": rating.player.username,
        "rating": rating.value,
        "games": rating.games,
        "provisional": rating.provisional,
    }
