"""A league's table for one season, and its champions."""

from collections.abc import Container
from datetime import date, datetime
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
        return [row for _, row in self._rows[first_rank - 1 :][:count]]

    def row_of(self, user: User) -> Row | None:
        return next((row for member, row in self._rows if member.player == user.pk), None)

    def position_of(self, user: User) -> int | None:
        players = [member.player for member, _ in self._rows]
        return players.index(user.pk) + 1 if user.pk in players else None

    @property
    def stamp(self) -> int:
        return stamp_of(self._dailies)

    @property
    def is_finished(self) -> bool:
        return self.ends < today() and all(daily.settled for daily in self._dailies)

    @property
    def champions(self) -> list[Member]:
        """Several if they tied. None until the season is finished, or if nobody earned a point."""
        firsts = [member for member, row in self._rows if row["rank"] == 1 and row["points"]]
        return firsts if self.is_finished else []

    def would_lead(self, stay: int, forfeiting: Container[int]) -> bool:
        """Whether that member would be first, if these results were forfeited."""
        totals = self._add_up({}, settled=True, forfeiting=forfeiting)
        theirs = totals.get(stay, SeasonTotal())
        return bool(theirs.points) and theirs.merit == min(each.merit for each in totals.values())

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

    @cached_property
    def _rows(self) -> list[tuple[Member, Row]]:
        """A member with no game has no rank."""
        ranks: dict[tuple[int, int, int], int] = {}
        return [
            (
                member,
                _row(ranks.setdefault(total.merit, n) if total.played else None, member, total),
            )
            for n, (member, total) in enumerate(self.standing, 1)
        ]

    def _add_up(self, before: Totals, settled: bool, forfeiting: Container[int] = ()) -> Totals:
        dailies = [
            d for d in self._dailies if d.settled == settled and d.suits in self.league.suits
        ]
        return self.roster.add_up(dailies, before, forfeiting)


class Championship(NamedTuple):
    starts: date
    ends: date
    stays: list[int]
    usernames: list[str]
    corrected_at: datetime | None


def latest_championships(league: League, count: int) -> list[Championship]:
    """Latest first."""
    won = list(league.seasons.exclude(champions=[]).defer("totals").order_by("-ends")[:count])
    stays = league.memberships.filter(pk__in=[stay for each in won for stay in each.champions])
    names = dict(stays.values_list("pk", "player__username"))
    return [
        Championship(
            season.starts,
            season.ends,
            season.champions,
            [names.get(stay) or DELETED_PLAYER for stay in season.champions],
            season.corrected_at,
        )
        for season in won
    ]


def stored_points(stay: Membership) -> dict[str, int]:
    """By the season's first day."""
    seasons = stay.league.seasons.order_by("starts").values_list("starts", "totals")
    mine = ((starts, totals.get(str(stay.pk))) for starts, totals in seasons.iterator())
    return {starts.isoformat(): SeasonTotal(*total).points for starts, total in mine if total}


def name_of(member: Member) -> str:
    return member.username or DELETED_PLAYER


def _row(rank: int | None, member: Member, total: SeasonTotal) -> Row:
    figures = {"points": total.points, "played": total.played, "wins": total.wins}
    return {"rank": rank, "username": name_of(member), **figures}
