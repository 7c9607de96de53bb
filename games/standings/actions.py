"""Turns settled boards into placings and standings, and again whenever such a board changes."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, F, Max, Q, QuerySet, Sum

from accounts.models import User
from games.challenges.boards import Board, BoardName
from games.challenges.models import RANKING, Challenge
from games.play.formats import Counts, counting_toward
from games.standings.models import Placing, Reckoning, Standing
from games.standings.periods import Period
from plumbing.resilience import carrying_on

TOP_POINTS = 100
# Players per transaction, so that a large field never holds up moves for long.
BATCH = 100

_POINTS_FIELD = {BoardName.OVERALL: "points", BoardName.PURE: "pure_points"}
_TOTALS = ("player_id", "points", "played", "wins", "reached_at")


class _Entrant(NamedTuple):
    entry: int
    player: int | None
    points_changed: bool


def points_for(rank: int, field: int) -> int:
    """100 times the square of the share of the field at or below this rank, rounded up."""
    return -(-TOP_POINTS * (field - rank + 1) ** 2 // field**2)


def unreckoned() -> QuerySet[Challenge]:
    """Settled dailies whose placings and standings the worker has yet to bring up to date."""
    dailies = Challenge.objects.filter(kind__in=counting_toward(Counts.POINTS)).exclude(
        settled_at=None
    )
    return dailies.exclude(reckoning__version=F("version"))


def reckon_next() -> bool:
    """Bring one changed daily into the standings. False if there is none."""
    for daily in unreckoned().order_by("date"):
        with carrying_on(daily):
            _reckon(daily)
            return True
    return False


def _reckon(daily: Challenge) -> None:
    # Forgotten first, so that a worker killed half way starts over.
    Reckoning.objects.filter(challenge=daily).delete()
    placings = _placings(daily)
    before = {p.pk: (p.points, p.pure_points) for p in Placing.objects.filter(challenge=daily)}
    after = {entry: (p.points, p.pure_points) for entry, p in placings.items()}
    entrants = [
        _Entrant(entry, player, points_changed=before.get(entry) != after.get(entry))
        for entry, player in daily.entries.values_list("pk", "player")
    ]
    for start in range(0, len(entrants), BATCH):
        _store(daily, entrants[start : start + BATCH], placings)
    # If the board changed meanwhile, this version is already old and it is all done again.
    Reckoning.objects.update_or_create(challenge=daily, defaults={"version": daily.version})


def _placings(daily: Challenge) -> dict[int, Placing]:
    board = list(Board(daily).entries().order_by(*RANKING).values_list("pk", "pure"))
    placings = {
        entry: Placing(
            entry_id=entry,
            challenge=daily,
            rank=rank,
            field=len(board),
            points=points_for(rank, len(board)),
        )
        for rank, (entry, _) in enumerate(board, 1)
    }
    pure_board = [entry for entry, pure in board if pure]
    for rank, entry in enumerate(pure_board, 1):
        placings[entry].pure_points = points_for(rank, len(pure_board))
    return placings


@transaction.atomic
def _store(daily: Challenge, entrants: Sequence[_Entrant], placings: dict[int, Placing]) -> None:
    # Locking the players keeps out another worker, and the deletion of their accounts.
    users = User.objects.filter(
        pk__in=[e.player for e in entrants if e.points_changed and e.player]
    )
    players = list(users.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    entries = [entrant.entry for entrant in entrants]
    Placing.objects.filter(entry__in=entries).delete()
    Placing.objects.bulk_create(placings[entry] for entry in entries if entry in placings)
    for period in Period:
        first, last = period.around(daily.opens_at.date())
        table = {"suits": daily.suits, "period": period.value, "starts": first}
        Standing.objects.filter(player__in=players, **table).delete()
        for board in BoardName:
            totals = (
                _sum_months(players, daily.suits, board)
                if period is Period.ALL
                else _sum_placings(players, daily.suits, board, (first, last))
            )
            Standing.objects.bulk_create(
                Standing(**dict(zip(_TOTALS, row, strict=True)), board=board.value, **table)
                for row in totals
            )


def _sum_placings(
    players: list[int], suits: int, board: BoardName, dates: tuple[date, date]
) -> Iterable[tuple[Any, ...]]:
    points = _POINTS_FIELD[board]
    dailies = Challenge.objects.filter(suits=suits, date__range=dates)
    placed = Placing.objects.filter(
        (f"{points}__isnull", False), entry__player__in=players, entry__challenge__in=dailies
    )
    return placed.values_list("entry__player").annotate(
        total=Sum(points),
        played=Count("pk"),
        wins=Count("pk", filter=Q(entry__won=True)),
        last=Max("entry__ended_at"),
    )


def _sum_months(players: list[int], suits: int, board: BoardName) -> Iterable[tuple[Any, ...]]:
    """So that the cost of a day does not grow with every game that its players ever played."""
    months = Standing.objects.filter(
        player__in=players, suits=suits, period=Period.MONTH.value, board=board.value
    )
    return months.values_list("player").annotate(
        Sum("points"), Sum("played"), Sum("wins"), Max("reached_at")
    )
