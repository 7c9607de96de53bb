"""Reading the standings."""

from dataclasses import dataclass
from datetime import date
from typing import TypedDict

from django.db.models import Q, QuerySet

from accounts.models import User
from games.challenges.boards import PAGE_SIZE, BoardName
from games.standings.models import STANDING_ORDER, Standing
from games.standings.periods import Period


class StandingRow(TypedDict):
    rank: int
    username: str
    points: int
    played: int
    wins: int


@dataclass(frozen=True)
class Standings:
    suits: int
    board: BoardName
    period: Period
    day: date  # any date within the period
    follower: User | None = None  # narrows the table to this player and those they follow

    def total(self) -> int:
        return self._all().count()

    def page(self, number: int = 1) -> list[StandingRow]:
        start = (number - 1) * PAGE_SIZE
        found = self._all().select_related("player").order_by(*STANDING_ORDER)
        return [_row(s, rank) for rank, s in enumerate(found[start:][:PAGE_SIZE], start + 1)]

    def row_of(self, user: User) -> StandingRow | None:
        mine = self._all().filter(player=user).select_related("player").first()
        if mine is None:
            return None
        earlier = Q(reached_at__lt=mine.reached_at) | Q(
            reached_at=mine.reached_at, player__lt=user.pk
        )
        ahead = self._all().filter(Q(points__gt=mine.points) | Q(earlier, points=mine.points))
        return _row(mine, ahead.count() + 1)

    def _all(self) -> QuerySet[Standing]:
        starts, _ = self.period.around(self.day)
        table = Standing.objects.filter(
            suits=self.suits, board=self.board.value, period=self.period.value, starts=starts
        )
        return table.filter(player__in=self.follower.circle()) if self.follower else table


def _row(standing: Standing, rank: int) -> StandingRow:
    return {
        "rank": rank,
        "username": standing.player.username,
        "points": standing.points,
        "played": standing.played,
        "wins": standing.wins,
    }
