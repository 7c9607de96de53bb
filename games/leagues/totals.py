"""Adds up a league's points: those of the standings, for places among its members."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import Q

from games.challenges.models import RANKING, Challenge, Entry
from games.leagues.models import Membership, MembershipQuerySet
from games.standings.points import BoardFinish, points_for


class SeasonTotal(NamedTuple):
    points: int = 0
    played: int = 0
    wins: int = 0
    reached_at: float = 0  # when the last game that counts ended
    players_ahead: int = 0  # how many members placed higher, added up over its dailies

    @property
    def merit(self) -> tuple[int, int, int]:
        """As in the standings. Lower is better, and equals share a rank."""
        return -self.points, -self.wins, self.players_ahead


class DailyVersion(NamedTuple):
    pk: int
    date: date
    suits: int
    version: int
    settled: bool


class Member(NamedTuple):
    stay: int
    player: int | None
    username: str | None


# By membership.
Totals = dict[int, SeasonTotal]


def dailies_between(first: date, last: date) -> list[DailyVersion]:
    dailies = Challenge.objects.filter(date__range=(first, last))
    rows = dailies.values_list("pk", "date", "suits", "version", "settled_at")
    return [DailyVersion._make((*fields, settled_at is not None)) for *fields, settled_at in rows]


def stamp_of(dailies: Iterable[DailyVersion]) -> int:
    """It grows whenever one of them settles, or changes after that."""
    return sum(daily.version for daily in dailies if daily.settled)


class Roster:
    """The members whom a season is among. A bot may join, but is in no table."""

    def __init__(self, stays: MembershipQuerySet) -> None:
        self._stays = stays
        people = stays.exclude(player__bot=True).values_list("pk", "player", "player__username")
        self.members = [Member(*row) for row in people]

    def is_current(self) -> bool:
        return set(Roster(self._stays).members) == set(self.members)

    def add_up(self, dailies: list[DailyVersion], before: Totals) -> Totals:
        totals = dict(before)
        for board in self._boards(dailies):
            earned = points_for([result for _, result, _ in board])
            for ahead, (stay, result, ended_at) in enumerate(board):
                total = totals.get(stay) or SeasonTotal()
                totals[stay] = SeasonTotal(
                    total.points + earned[ahead],
                    total.played + 1,
                    total.wins + result.is_a_win,
                    max(total.reached_at, ended_at),
                    total.players_ahead + ahead,
                )
        return totals

    def in_order(self, totals: Totals) -> list[tuple[Member, SeasonTotal]]:
        """Those who have not played come last, in the order they joined."""
        nothing = SeasonTotal()
        table = [(member, totals.get(member.stay, nothing)) for member in self.members]
        return sorted(
            table, key=lambda row: (not row[1].played, row[1].merit, row[1].reached_at, row[0])
        )

    def _boards(
        self, dailies: list[DailyVersion]
    ) -> Iterable[list[tuple[int, BoardFinish, float]]]:
        """Each daily's board among the members, all from one query."""
        by_player = {member.player: member.stay for member in self.members}
        theirs, by_entry = Q(player__in=self._stays.values("player")), {}
        if None in by_player:
            kept = Membership.entries.through.objects.filter(membership__in=self._stays)
            by_entry = dict(kept.values_list("entry", "membership"))
            theirs |= Q(pk__in=kept.values("entry"))
        entries = Entry.objects.on_board().filter(theirs, challenge__in=[d.pk for d in dailies])
        rows = entries.order_by(*RANKING).values_list(
            "challenge", "pk", "player", "ended_at", *BoardFinish._fields
        )
        boards = defaultdict(list)
        for daily, entry, player, ended_at, *result in rows:
            # Somebody may have joined since the members were read.
            if stay := by_player.get(player) if player else by_entry.get(entry):
                boards[daily].append((stay, BoardFinish(*result), ended_at.timestamp()))
        return boards.values()
