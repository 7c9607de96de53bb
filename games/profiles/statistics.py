"""A player's results, added up by the database."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Aggregate, Count, F, Max, Min, Q, QuerySet, Sum
from django.db.models.expressions import Combinable
from django.utils import timezone

from games.challenges.divisions import UNASSISTED
from games.engine import Rules, Status
from games.play.formats import FORMATS, Audience, Counts, Kind, counting_toward, shown_to
from games.play.models import LEFT_AFTER, DeletedGame, GameQuerySet
from games.play.players import Player

_UNASSISTED = Q(result__entry=None) | Q(result__entry__division__in=UNASSISTED)
WON = Q(stored_status=Status.WON.value) & _UNASSISTED & ~Q(result__forfeited=True)
_DURATION = F("ended_at") - F("started_at") - F("time_paused")


@dataclass(frozen=True)
class Tally:
    """Scores and times are those of wins, and a game played offline has no time.

    An assisted or forfeited game counts in `games` alone.
    """

    kind: Kind
    rules: str
    suits: int
    games: int
    wins: int
    best_score: int | None = None
    mean_score: int | None = None
    best_seconds: int | None = None
    mean_seconds: int | None = None

    @property
    def ranked(self) -> bool:
        return Counts.BOARD in FORMATS[self.kind].counts_toward

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


def counted_games(player: Player) -> GameQuerySet:
    """Games that are still being played, or that a bar covers, are left out."""
    kinds, now = counting_toward(Counts.STATISTICS), timezone.now()
    left = Q(ends_at=None, last_action_at__lte=now - LEFT_AFTER) | Q(ends_at__lte=now)
    games = player.games.filter(Q(ended_at__isnull=False) | left & Q(seq__gt=0), kind__in=kinds)
    return games.exclude(result__eligible=False, result__forfeited=False)


def counted_deleted_games(player: Player) -> QuerySet[DeletedGame]:
    kinds = counting_toward(Counts.STATISTICS)
    return player.deleted_games.filter(kind__in=kinds, counts_from__lte=timezone.now())


def statistics_of(player: Player, viewer: Player) -> list[Tally]:
    """Dailies first."""
    hidden = shown_to(Audience.LINK_HOLDERS) if viewer != player else []
    games = counted_games(player).exclude(kind__in=hidden)
    kept = games.values_list("kind", "deal__rules", "deal__suits")
    deleted = counted_deleted_games(player).exclude(kind__in=hidden)
    parts = defaultdict(list)
    for kind, rules, suits, *sums in (
        *kept.annotate(**_sums(WON, Q(offline=False, inherited=0), _DURATION)),
        *deleted.values_list("kind", "rules", "suits").annotate(
            **_sums(Q(won=True), Q(duration__isnull=False), F("duration"))
        ),
    ):
        parts[Kind(kind), rules, suits].append(_Sums(*sums))
    tallies = (_tally(*key, sums) for key, sums in parts.items())
    return sorted(
        tallies, key=lambda tally: (tally.kind, tally.rules != Rules.CLASSIC, tally.suits)
    )


class _Sums(NamedTuple):
    games: int
    wins: int
    best_score: int
    total_score: int
    timed_wins: int
    best_time: timedelta
    total_time: timedelta


def _sums(won: Q, timed: Q, duration: Combinable) -> dict[str, Aggregate]:
    return {
        "games": Count("pk"),
        "wins": Count("pk", filter=won),
        "best_score": Max("score", filter=won),
        "total_score": Sum("score", filter=won),
        "timed_wins": Count("pk", filter=won & timed),
        "best_time": Min(duration, filter=won & timed),
        "total_time": Sum(duration, filter=won & timed),
    }


def _tally(kind: Kind, rules: str, suits: int, parts: list[_Sums]) -> Tally:
    games, wins = sum(part.games for part in parts), sum(part.wins for part in parts)
    if not wins:
        return Tally(kind, rules, suits, games, wins)
    won = [part for part in parts if part.wins]
    tally = Tally(
        *(kind, rules, suits, games, wins),
        best_score=max(part.best_score for part in won),
        mean_score=round(sum(part.total_score for part in won) / wins),
    )
    if not (timed := [part for part in parts if part.timed_wins]):
        return tally
    total_seconds = sum(part.total_time.total_seconds() for part in timed)
    return replace(
        tally,
        best_seconds=int(min(part.best_time for part in timed).total_seconds()),
        mean_seconds=int(total_seconds / sum(part.timed_wins for part in timed)),
    )
