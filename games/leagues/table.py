"""A league's table for one season, and its champions."""

from datetime import date
from functools import cached_property
from typing import NamedTuple

from accounts.models import User
from games.challenges.boards import DELETED_PLAYER
from games.challenges.dailies import today
from games.challenges.rankings import Ranking, Row
from games.leagues.models import League, Membership
from games.leagues.totals import Member, Roster, SeasonTotal, Totals, dailies_between, stamp_of


class SeasonTable(Ranking):
    """Among those who were members as the season ended, or are now, whenever they played."""

    def __init__(self, league: League, day: date) -> None:
        self.league = league
        self.starts, self.ends = league.season_around(day)
        stays = league.memberships
        # Nothing was played for the league before its first season.
        self._was_held = self.ends >= league.started_on
        self.roster = Roster(stays.at_close_of(self.ends) if self._was_held else stays.current())
        self._dailies = dailies_between(self.starts, self.ends) if self._was_held else []

    def count(self) -> int:
        return len(self.roster.members)

    def rows(self, first_rank: int, count: int) -> list[Row]:
        listed = self.standing[first_rank - 1 :][:count]
        return [_row(rank, *line) for rank, line in enumerate(listed, first_rank)]

    def row_of(self, user: User) -> Row | None:
        ranked = enumerate(self.standing, 1)
        return next((_row(rank, *line) for rank, line in ranked if line[0].player == user.pk), None)

    @property
    def stamp(self) -> int:
        return stamp_of(self._dailies)

    @property
    def is_finished(self) -> bool:
        return self.ends < today() and all(daily.settled for daily in self._dailies)

    @property
    def champion(self) -> Member | None:
        """None until the season is finished, or if nobody earned a point."""
        if not self.is_finished:
            return None
        return next((member for member, total in self.standing[:1] if total.points), None)

    @cached_property
    def settled_totals(self) -> Totals:
        """The worker's sums, unless it is behind: so a table is never out of date."""
        stored = self.league.seasons.filter(ends=self.ends, stamp=self.stamp)
        for totals in stored.values_list("totals", flat=True):
            return {int(stay): SeasonTotal(*total) for stay, total in totals.items()}
        return self._add_up({}, settled=True)

    @cached_property
    def standing(self) -> list[tuple[Member, SeasonTotal]]:
        return self.roster.in_order(self._add_up(self.settled_totals, settled=False))

    def _add_up(self, before: Totals, settled: bool) -> Totals:
        dailies = [
            d for d in self._dailies if d.settled == settled and d.suits in self.league.suits
        ]
        return self.roster.add_up(dailies, before)


class Championship(NamedTuple):
    starts: date
    ends: date
    stay: int
    username: str


def latest_championships(league: League, count: int) -> list[Championship]:
    """Latest first."""
    won = league.seasons.exclude(champion=None).order_by("-ends")[:count]
    return [
        Championship(starts, ends, stay, username or DELETED_PLAYER)
        for starts, ends, stay, username in won.values_list(
            "starts", "ends", "champion", "champion__player__username"
        )
    ]


def stored_points(stay: Membership) -> dict[str, int]:
    """By the season's first day."""
    seasons = stay.league.seasons.order_by("starts").values_list("starts", "totals")
    mine = ((starts, totals.get(str(stay.pk))) for starts, totals in seasons.iterator())
    return {starts.isoformat(): SeasonTotal(*total).points for starts, total in mine if total}


def name_of(member: Member) -> str:
    return member.username or DELETED_PLAYER


def _row(rank: int, member: Member, total: SeasonTotal) -> Row:
    figures = {"points": total.points, "played": total.played, "wins": total.wins}
    return {"rank": rank, "username": name_of(member), **figures}
