"""Turns settled boards into placings and standings, and again whenever such a board changes."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, F, Max, Q, Sum

from accounts.models import User
from games.challenges.boards import Board, BoardName
from games.challenges.models import RANKING, Challenge
from games.standings.models import Placing, Reckoning, Standing
from games.standings.periods import Period

TOP_POINTS = 100
# Players per transaction, so that a large field never holds up moves for long.
BATCH = 100

_POINTS_FIELD = {BoardName.OVERALL: "points", BoardName.PURE: "pure_points"}


class _Entrant(NamedTuple):
    entry: int
    player: int | None


def points_for(rank: int, field: int) -> int:
    """100 times the square of the share of the field at or below this rank, rounded up."""
    return -(-TOP_POINTS * (field - rank + 1) ** 2 // field**2)


def reckon_next() -> bool:
    """Bring one changed daily into the standings. False if there is none."""
    dailies = Challenge.objects.filter(date__isnull=False, settled_at__isnull=False)
    daily = dailies.exclude(reckoning__version=F("version")).order_by("date").first()
    if daily is None or daily.date is None:
        return False
    # Forgotten first, so that a worker killed half way starts over.
    Reckoning.objects.filter(challenge=daily).delete()
    placings = _placings(daily)
    entrants = [_Entrant(*row) for row in daily.entries.values_list("pk", "player")]
    for start in range(0, len(entrants), BATCH):
        _store(daily.date, daily.suits, entrants[start : start + BATCH], placings)
    # If the board changed meanwhile, this version is already old and it is all done again.
    Reckoning.objects.update_or_create(challenge=daily, defaults={"version": daily.version})
    return True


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
def _store(
    day: date, suits: int, entrants: Sequence[_Entrant], placings: dict[int, Placing]
) -> None:
    # Locking the players keeps out another worker, and the deletion of their accounts.
    users = User.objects.filter(pk__in=[entrant.player for entrant in entrants if entrant.player])
    players = list(users.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    entries = [entrant.entry for entrant in entrants]
    Placing.objects.filter(entry__in=entries).delete()
    Placing.objects.bulk_create(placings[entry] for entry in entries if entry in placings)
    for period in Period:
        _total(players, suits, period, day)


def _total(players: list[int], suits: int, period: Period, day: date) -> None:
    first, last = period.around(day)
    table = {"suits": suits, "period": period.value, "starts": first}
    placed = Placing.objects.filter(
        entry__player__in=players, challenge__suits=suits, challenge__date__range=(first, last)
    )
    Standing.objects.filter(player__in=players, **table).delete()
    for board, field in _POINTS_FIELD.items():
        totals = (
            placed.filter((f"{field}__isnull", False))
            .values_list("entry__player")
            .annotate(
                total=Sum(field),
                played=Count("pk"),
                wins=Count("pk", filter=Q(entry__won=True)),
                reached_at=Max("entry__ended_at"),
            )
        )
        Standing.objects.bulk_create(
            Standing(
                player_id=player,
                board=board.value,
                points=points,
                played=played,
                wins=wins,
                reached_at=reached_at,
                **table,
            )
            for player, points, played, wins, reached_at in totals
        )
