"""Reading the standings."""

from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet

from accounts.models import User
from games.challenges.boards import DELETED_PLAYER
from games.challenges.divisions import BoardName
from games.challenges.groups import EVERYONE, PlayerGroup
from games.challenges.rankings import Ranking, Row, better_than
from games.standings.models import LISTING_ORDER, MERIT, Standing
from games.standings.periods import Period

_MERIT_FIELDS = [key.removeprefix("-") for key in MERIT]


@dataclass(frozen=True)
class Standings(Ranking):
    suits: int  # or ALL_SUITS
    board: BoardName
    period: Period
    day: date  # any date within the period
    among: PlayerGroup = EVERYONE

    def count(self) -> int:
        return self._all().count()

    def rows(self, first_rank: int, count: int) -> list[Row]:
        listed = self._all().select_related("player").order_by(*LISTING_ORDER)
        rows: list[Row] = []
        rank, before = 0, None
        for place, standing in enumerate(listed[first_rank - 1 :][:count], first_rank):
            merit = [getattr(standing, field) for field in _MERIT_FIELDS]
            if not rows:
                rank, before = self._rank_of(standing) if place > 1 else 1, merit
            elif merit != before:
                rank, before = place, merit
            rows.append(_row(standing, rank))
        return rows

    def row_of(self, user: User) -> Row | None:
        mine = self._all().filter(player=user).select_related("player").first()
        return _row(mine, self._rank_of(mine)) if mine else None

    def position_of(self, user: User) -> int | None:
        mine = self._all().filter(player=user).first()
        return self._all().filter(better_than(mine, LISTING_ORDER)).count() + 1 if mine else None

    def leaders(self) -> list[Row]:
        """All who share first place, if they have any points."""
        top = self._all().order_by(*LISTING_ORDER).values(*_MERIT_FIELDS).first()
        level = self._all().filter(**top) if top and top["points"] else Standing.objects.none()
        return [_row(each, 1) for each in level.select_related("player").order_by(*LISTING_ORDER)]

    def _rank_of(self, standing: Standing) -> int:
        return self._all().filter(better_than(standing, MERIT)).count() + 1

    def _all(self) -> QuerySet[Standing]:
        starts, _ = self.period.around(self.day)
        table = Standing.objects.filter(
            suits=self.suits, board=self.board.value, period=self.period.value, starts=starts
        )
        return self.among.narrow(table)


def _row(standing: Standing, rank: int) -> Row:
    totals = {name: getattr(standing, name) for name in ("points", "played", "wins")}
    username = standing.player.username if standing.player else DELETED_PLAYER
    return {"rank": rank, "username": username, **totals}
