"""A player's results, added up by the database."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Avg, Count, F, Max, Min, Q

from games.challenges.divisions import UNASSISTED
from games.engine import Status
from games.play.formats import FORMATS, Audience, Counts, Kind, counting_toward, shown_to
from games.play.players import Player

_UNASSISTED = Q(result__entry=None) | Q(result__entry__division__in=UNASSISTED)
_ENDED = Q(ended_at__isnull=False)
_WON = Q(stored_status=Status.WON.value) & _UNASSISTED
# A game left half way counts, or never resigning would keep a win rate at 100%.
_COUNTS = _ENDED | Q(seq__gt=0)
_DURATION = F("ended_at") - F("started_at") - F("time_paused")


@dataclass(frozen=True)
class Tally:
    """`best_score` and `mean_score` are over ended games. The other figures are over wins.

    An assisted game counts in `games` alone.
    """

    kind: Kind
    rules: str
    suits: int
    games: int
    wins: int
    best_score: int | None
    mean_score: int | None
    best_win: int | None
    mean_win: int | None
    best_seconds: int | None
    mean_seconds: int | None

    @property
    def ranked(self) -> bool:
        return Counts.BOARD in FORMATS[self.kind].counts_toward

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


def statistics_of(player: Player, viewer: Player) -> list[Tally]:
    """Dailies first. Games taken off their boards are left out."""
    games = player.games.filter(kind__in=counting_toward(Counts.STATISTICS))
    if viewer != player:
        games = games.exclude(kind__in=shown_to(Audience.LINK_HOLDERS))
    rows = (
        games.filter(_COUNTS)
        .exclude(result__eligible=False)
        .values("kind", rules=F("deal__rules"), suits=F("deal__suits"))
        .annotate(
            games=Count("pk"),
            wins=Count("pk", filter=_WON),
            best_score=Max("score", filter=_ENDED & _UNASSISTED),
            mean_score=Avg("score", filter=_ENDED & _UNASSISTED),
            best_win=Max("score", filter=_WON),
            mean_win=Avg("score", filter=_WON),
            best_time=Min(_DURATION, filter=_WON),
            mean_time=Avg(_DURATION, filter=_WON),
        )
        .order_by("kind", "-rules", "suits")
    )
    return [
        Tally(
            kind=Kind(row["kind"]),
            rules=row["rules"],
            suits=row["suits"],
            games=row["games"],
            wins=row["wins"],
            best_score=row["best_score"],
            mean_score=None if row["mean_score"] is None else round(row["mean_score"]),
            best_win=row["best_win"],
            mean_win=None if row["mean_win"] is None else round(row["mean_win"]),
            best_seconds=_whole_seconds(row["best_time"]),
            mean_seconds=_whole_seconds(row["mean_time"]),
        )
        for row in rows
    ]


def _whole_seconds(time: timedelta | None) -> int | None:
    return None if time is None else int(time.total_seconds())
