"""What a verdict would do to its subject. It only reads, so that a reviewer can be told first."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from django.db.models import Q, QuerySet

from games.challenges.models import Entry
from games.fairplay.access import owner_of, results_of
from games.fairplay.marks import COUNTED, FORFEITED, LEFT_OUT, Marks, marks_due
from games.fairplay.models import Case, Verdict
from games.ladder.models import LadderGame
from games.ladder.scale import counted_as, rating_after
from games.leagues.models import Membership, Season
from games.leagues.table import SeasonTable
from games.standings.models import Standing
from games.standings.streaks import Streaks, streaks_in
from games.standings.titles import titles_kept, titles_of


class BoardGames(NamedTuple):
    leaving: int
    returning: int
    staying: int
    points: int  # of those that leave


class Titles(NamedTuple):
    lost: list[Standing]
    lost_in_leagues: int
    kept: int  # in the standings and in leagues


class RatingChange(NamedTuple):
    suits: int
    before: int | None
    after: int | None


@dataclass
class Effects:
    case: Case
    changes: Mapping[int, Marks]  # by result

    @classmethod
    def of_disqualifying(cls, case: Case, result_pks: Collection[int]) -> Self:
        counted = results_of(case).filter(eligible=True).values_list("pk", flat=True)
        return cls(case, dict.fromkeys(set(counted) & set(result_pks), FORFEITED))

    @classmethod
    def of_barring(cls, case: Case) -> Self:
        return cls(case, dict.fromkeys(results_of(case).values_list("pk", flat=True), LEFT_OUT))

    @classmethod
    def of_reversing(cls, case: Case, verdict: Verdict) -> Self:
        due = marks_due(results_of(case), without=verdict)
        return cls(case, {pk: Marks(*marks) for pk, *marks in due})

    @cached_property
    def boards(self) -> BoardGames:
        leaving = returning = staying = points = 0
        ended = self._entries.exclude(ended_at=None)
        for result, was, earned in ended.values_list("result", "eligible", "placing__points"):
            will_be = self._counts(result, was)
            leaving, returning = leaving + (was > will_be), returning + (was < will_be)
            staying += was and will_be
            points += (earned or 0) * (was > will_be)
        return BoardGames(leaving, returning, staying, points)

    @cached_property
    def uncounted(self) -> int:
        """How many of the games that it takes out have yet to get their points or their rating."""
        waiting = Q(ladder_game__isnull=False, ladder_game__levels_beaten=None)
        waiting |= Q(entry__isnull=False, entry__challenge__settled_at=None)
        pks = results_of(self.case).filter(waiting, eligible=True).values_list("pk", flat=True)
        return sum(not self._counts(pk, was=True) for pk in pks)

    @cached_property
    def titles(self) -> Titles:
        """Of those that they hold now."""
        going = {pk for pk, marks in self.changes.items() if marks != COUNTED}
        held = titles_of(self._owner)
        kept = titles_kept(held, self._owner, going)
        leagues = [self._keeps(season, stay, going) for season, stay in self._league_titles()]
        lost = [title for title in held if title not in kept]
        return Titles(lost, leagues.count(False), len(kept) + leagues.count(True))

    @cached_property
    def streaks(self) -> tuple[Streaks, Streaks]:
        """Before and after."""
        rows = self._entries.values_list("challenge__date", "result", "eligible")
        before = [day for day, _, was in rows if was]
        after = [day for day, result, was in rows if self._counts(result, was)]
        return streaks_in(before), streaks_in(after)

    @cached_property
    def ratings(self) -> list[RatingChange]:
        """Those that would change."""
        before, after = defaultdict(list), defaultdict(list)
        games = LadderGame.objects.filter(result__in=results_of(self.case)).order_by("pk")
        for pk, suits, beaten, *marks in games.values_list(
            "pk",
            "result__game__deal__suits",
            "levels_beaten",
            "result__eligible",
            "result__forfeited",
        ):
            before[suits].append(counted_as(beaten, *marks))
            after[suits].append(counted_as(beaten, *self.changes.get(pk, marks)))
        changes = (
            RatingChange(
                suits, rating_after(before[suits], suits), rating_after(after[suits], suits)
            )
            for suits in sorted(before)
        )
        return [change for change in changes if change.before != change.after]

    def _counts(self, result: int, was: bool) -> bool:
        return self.changes[result].eligible if result in self.changes else was

    def _keeps(self, season: Season, stay: int, going: set[int]) -> bool:
        if not self.boards.leaving or not self.boards.staying:
            return not self.boards.leaving
        return SeasonTable(season.league, season.starts).would_lead(stay, going)

    def _league_titles(self) -> list[tuple[Season, int]]:
        player = self.case.player
        theirs = Q(player=player) if player else Q(entries__in=self._entries)
        stays = set(Membership.objects.filter(theirs).values_list("pk", flat=True))
        seasons = Season.objects.filter(league__memberships__in=stays).exclude(champions=[])
        found = set(seasons.select_related("league").defer("totals"))
        return [(season, stay) for season in found for stay in stays & set(season.champions)]

    @cached_property
    def _owner(self) -> Q:
        return owner_of(self.case)

    @property
    def _entries(self) -> QuerySet[Entry]:
        return Entry.objects.filter(self._owner)
