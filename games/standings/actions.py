"""Turns settled boards into placings and standings, and again whenever such a board changes."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import product
from typing import Any, NamedTuple, cast

from django.db import transaction
from django.db.models import Count, F, Max, Q, QuerySet, Sum

from accounts.models import User
from games.challenges.boards import Board
from games.challenges.divisions import BoardName, Division
from games.challenges.models import RANKING, Challenge
from games.play.formats import Counts, counting_toward
from games.standings.models import ALL_SUITS, POINT_BOARDS, Placing, Standing, StandingsVersion
from games.standings.periods import Period
from games.standings.points import BoardFinish, points_for
from plumbing.resilience import logging_failure

# Players per transaction, so that a large field never holds up moves for long.
BATCH = 40

_POINTS_FIELD = {BoardName.OVERALL: "points", BoardName.PURE: "pure_points"}
_TOTALS = ("player_id", "points", "played", "wins", "reached_at")


class _Entrant(NamedTuple):
    entry: int
    player: int | None
    points_changed: bool


def dailies_to_add_up() -> QuerySet[Challenge]:
    """Settled dailies whose placings and standings the worker has yet to bring up to date."""
    dailies = Challenge.objects.filter(kind__in=counting_toward(Counts.POINTS)).exclude(
        settled_at=None
    )
    return dailies.exclude(standingsversion__version=F("version"))


def add_up_next_daily() -> bool:
    """Bring one changed daily into the standings, all at once. False if there is none."""
    for daily in dailies_to_add_up().order_by("date"):
        with logging_failure(daily):
            list(_add_up(daily))
            return True
    return False


def update_standings() -> Iterator[None]:
    for daily_pk in list(dailies_to_add_up().order_by("date").values_list("pk", flat=True)):
        # Read as its turn comes, by when it may have changed again or been done elsewhere.
        if daily := dailies_to_add_up().filter(pk=daily_pk).first():
            with logging_failure(daily):
                yield from _add_up(daily)


def _add_up(daily: Challenge) -> Iterator[None]:
    # Forgotten first, so that a worker killed half way starts over, trusting no stored points.
    was_added, _ = StandingsVersion.objects.filter(challenge=daily).delete()
    placings = _placings(daily)
    before = {p.pk: (p.points, p.pure_points) for p in Placing.objects.filter(challenge=daily)}
    after = {entry: (p.points, p.pure_points) for entry, p in placings.items()}
    entrants = [
        _Entrant(entry, player, not was_added or before.get(entry) != after.get(entry))
        for entry, player in daily.entries.values_list("pk", "player")
    ]
    for start in range(0, len(entrants), BATCH):
        batch = entrants[start : start + BATCH]
        _store_placings(batch, placings)
        if players := [e.player for e in batch if e.points_changed and e.player]:
            # Each sum is made of earlier ones: all time of months, and all suits of each.
            for suits, period, board in product((daily.suits, ALL_SUITS), Period, POINT_BOARDS):
                _store_standings(players, suits, period, board, cast(date, daily.date))
        yield
    _close(daily)


@transaction.atomic
def _close(daily: Challenge) -> None:
    """If the board changed meanwhile, another worker may be half way through it: trust nothing."""
    if Challenge.objects.select_for_update(no_key=True).get(pk=daily.pk).version == daily.version:
        StandingsVersion.objects.update_or_create(
            challenge=daily, defaults={"version": daily.version}
        )
    else:
        StandingsVersion.objects.filter(challenge=daily).delete()


def _placings(daily: Challenge) -> dict[int, Placing]:
    board = list(
        Board(daily).entries().order_by(*RANKING).values_list("pk", "pure", *BoardFinish._fields)
    )
    overall = _points({entry: BoardFinish(*result) for entry, _, *result in board})
    pure = _points({entry: BoardFinish(*result) for entry, is_pure, *result in board if is_pure})
    return {
        entry: Placing(
            entry_id=entry,
            challenge=daily,
            rank=rank,
            field=len(board),
            points=points,
            pure_points=pure.get(entry),
        )
        for rank, (entry, points) in enumerate(overall.items(), 1)
    }


def _points(board: dict[int, BoardFinish]) -> dict[int, int]:
    return dict(zip(board, points_for(list(board.values())), strict=True))


@transaction.atomic
def _store_placings(entrants: Sequence[_Entrant], placings: dict[int, Placing]) -> None:
    _lock([entrant.player for entrant in entrants if entrant.points_changed and entrant.player])
    entries = [entrant.entry for entrant in entrants]
    Placing.objects.filter(entry__in=entries).delete()
    Placing.objects.bulk_create(placings[entry] for entry in entries if entry in placings)


@transaction.atomic
def _store_standings(
    players: list[int], suits: int, period: Period, board: BoardName, day: date
) -> None:
    players = _lock(players)
    first, last = period.around(day)
    theirs = Standing.objects.filter(player__in=players, board=board.value)
    table = {"suits": suits, "period": period.value, "starts": first}
    theirs.filter(**table).delete()
    if suits == ALL_SUITS:
        totals = _sum(theirs.filter(period=period.value, starts=first))
    elif period is Period.ALL:
        totals = _sum(theirs.filter(suits=suits, period=Period.MONTH.value))
    else:
        totals = _sum_placings(players, suits, board, (first, last))
    Standing.objects.bulk_create(
        Standing(**dict(zip(_TOTALS, row, strict=True)), board=board.value, **table)
        for row in totals
    )


def _lock(players: list[int]) -> list[int]:
    """Keeps out another worker, and the deletion of their accounts. Returns those who remain."""
    users = User.objects.filter(pk__in=players).select_for_update(no_key=True)
    return list(users.order_by("pk").values_list("pk", flat=True))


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
        wins=Count("pk", filter=Q(entry__won=True, entry__division=Division.PEOPLE)),
        last=Max("entry__ended_at"),
    )


def _sum(standings: QuerySet[Standing]) -> Iterable[tuple[Any, ...]]:
    """So that the cost of a day does not grow with every game that its players ever played."""
    return standings.values_list("player").annotate(
        Sum("points"), Sum("played"), Sum("wins"), Max("reached_at")
    )
