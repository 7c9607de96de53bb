"""Reading the standings."""

from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet

from accounts.models import User
from games.challenges.divisions import BoardName
from games.challenges.groups import EVERYONE, PlayerGroup
from games.challenges.rankings import Ranking, Row, better_than
from games.standings.models import STANDING_ORDER, Standing
from games.standings.periods import Period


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
        found = (
            self._all().select_related("player").order_by(*STANDING_ORDER)[first_rank - 1 :][:count]
        )
        return [_row(standing, rank) for rank, standing in enumerate(found, first_rank)]

    def row_of(self, user: User) -> Row | None:
        mine = self._all().filter(player=user).select_related("player").first()
        if mine is None:
            return None
        return _row(mine, self._all().filter(better_than(mine, STANDING_ORDER)).count() + 1)

    def _all(self) -> QuerySet[Standing]:
        starts, _ = self.period.around(self.day)
        table = Standing.objects.filter(
            suits=self.suits, board=self.board.value, period=self.period.value, starts=starts
        )
        return self.among.narrow(table)


def _row(standing: Standing, rank: int) -> Row:
    totals = {name: getattr(standing, name) for name in ("points", "played", "wins")}
    return {"rank": rank, "username": standing.player.username, **totals}
