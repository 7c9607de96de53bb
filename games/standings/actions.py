"""Turns settled boards into placings and standings, and again whenever such a board changes."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import product
from typing import Any, cast

from django.db import transaction
from django.db.models import Count, F, Max, Model, Q, QuerySet, Sum

from accounts.models import User
from games.challenges.divisions import BoardName, Division
from games.challenges.models import Challenge, DeletedPlayer, Entry
from games.play.formats import Counts, counting_toward
from games.standings.models import ALL_SUITS, POINT_BOARDS, Placing, Standing, StandingsVersion
from games.standings.periods import Period
from games.standings.placings import placings_of
from plumbing.resilience import logging_failure

# Players per transaction, so that a large field never holds up moves for long.
BATCH = 40

_TOTALS = ("points", "played", "wins", "players_ahead", "reached_at")
# Whose an entry or a standing is, by the name of its field.
_OWNERS: dict[str, type[Model]] = {"player": User, "deleted_player": DeletedPlayer}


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
    placings = placings_of(daily)
    before = {p.pk: _figures(p) for p in Placing.objects.filter(challenge=daily)}
    after = {entry: _figures(p) for entry, p in placings.items()}
    entries = list(daily.entries.values_list("pk", flat=True))
    for start in range(0, len(entries), BATCH):
        batch = entries[start : start + BATCH]
        changed = [pk for pk in batch if not was_added or before.get(pk) != after.get(pk)]
        _store_placings(batch, changed, placings)
        # Each sum is made of earlier ones: all time of months, and all suits of each.
        for suits, period, board in product((daily.suits, ALL_SUITS), Period, POINT_BOARDS):
            if changed:
                _store_standings(changed, suits, period, board, cast(date, daily.date))
        yield
    _close(daily)


def _figures(placing: Placing) -> tuple[int, int, int | None]:
    return placing.rank, placing.points, placing.pure_points


@transaction.atomic
def _close(daily: Challenge) -> None:
    """If the board changed meanwhile, another worker may be half way through it: trust nothing."""
    if Challenge.objects.select_for_update(no_key=True).get(pk=daily.pk).version == daily.version:
        StandingsVersion.objects.update_or_create(
            challenge=daily, defaults={"version": daily.version}
        )
    else:
        StandingsVersion.objects.filter(challenge=daily).delete()


@transaction.atomic
def _store_placings(entries: list[int], changed: list[int], placings: dict[int, Placing]) -> None:
    _lock_owners(changed)
    Placing.objects.filter(entry__in=entries).delete()
    Placing.objects.bulk_create(placings[entry] for entry in entries if entry in placings)


@transaction.atomic
def _store_standings(
    entries: list[int], suits: int, period: Period, board: BoardName, day: date
) -> None:
    """Of the players of these entries."""
    first, last = period.around(day)
    table = {"suits": suits, "period": period.value, "starts": first}
    for owner, keys in _lock_owners(entries).items():
        theirs = Standing.objects.filter((f"{owner}__in", keys), board=board.value)
        theirs.filter(**table).delete()
        if suits == ALL_SUITS:
            totals = _sum(theirs.filter(period=period.value, starts=first), owner)
        elif period is Period.ALL:
            totals = _sum(theirs.filter(suits=suits, period=Period.MONTH.value), owner)
        else:
            totals = _sum_placings(owner, keys, suits, board, (first, last))
        names = (f"{owner}_id", *_TOTALS)
        Standing.objects.bulk_create(
            Standing(**dict(zip(names, row, strict=True)), board=board.value, **table)
            for row in totals
        )


def _lock_owners(entries: list[int]) -> dict[str, list[int]]:
    """Keeps out another worker, and deletions. An account deleted meanwhile is in the second."""
    locked = {}
    for owner, model in _OWNERS.items():
        owners = model._default_manager.filter(
            pk__in=Entry.objects.filter(pk__in=entries).values(owner)
        )
        in_order = owners.order_by("pk").select_for_update(no_key=True)
        if keys := list(in_order.values_list("pk", flat=True)):
            locked[owner] = keys
    return locked


def _sum_placings(
    owner: str, keys: list[int], suits: int, board: BoardName, dates: tuple[date, date]
) -> Iterable[tuple[Any, ...]]:
    points = POINT_BOARDS[board]
    dailies = Challenge.objects.filter(suits=suits, date__range=dates)
    placed = Placing.objects.filter(
        (f"{points}__isnull", False), (f"entry__{owner}__in", keys), entry__challenge__in=dailies
    )
    return placed.values_list(f"entry__{owner}").annotate(
        total=Sum(points),
        played=Count("pk"),
        wins=Count("pk", filter=Q(entry__won=True, entry__division=Division.PEOPLE)),
        ahead=Sum(F("rank") - 1, filter=Q(points__gt=0), default=0),
        last=Max("entry__ended_at"),
    )


def _sum(standings: QuerySet[Standing], owner: str) -> Iterable[tuple[Any, ...]]:
    """So that the cost of a day does not grow with every game that its players ever played."""
    return standings.values_list(owner).annotate(*map(Sum, _TOTALS[:-1]), Max("reached_at"))


def anonymise_standings(user: User, stand_in: DeletedPlayer) -> None:
    """For an account that is being deleted. The caller holds its lock."""
    Standing.objects.filter(player=user).update(player=None, deleted_player=stand_in)
