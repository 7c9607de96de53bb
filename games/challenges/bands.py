"""Counts of similar results, so that a rank or a total costs the same on a board of any size.

A band is the winners with one number of actions, or the others with one number of runs and of
face-down cards; assisted games have bands of their own. Every result in a band ranks above every
result in a later one.
"""

from typing import Any

from django.db.models import Case, IntegerField, OuterRef, Q, QuerySet, Subquery, When

from games.challenges.models import Band, Entry
from games.challenges.rankings import better_than

_ORDER = ("assisted", "-runs", "hidden", "moves")


def band_of(entry: Entry) -> dict[str, int]:
    level = {"assisted": entry.assisted, "runs": entry.runs, "hidden": entry.hidden}
    return level | {"moves": entry.moves if entry.won else 0}


def with_band(entries: QuerySet[Entry]) -> QuerySet[Any]:
    """`band_of` in SQL. Each gets the key of its stored `band`, which is None if there is none."""
    level = {name: OuterRef(name) for name in ("challenge", "assisted", "runs", "hidden")}
    band = Band.objects.filter(**level, moves=OuterRef("band_moves")).values("pk")
    moves = Case(When(won=True, then="moves"), default=0, output_field=IntegerField())
    return entries.annotate(band_moves=moves, band=Subquery(band))


def bands_above(entry: Entry) -> Q:
    return better_than(Band(**band_of(entry)), _ORDER)


def entries_in_band(entry: Entry) -> Q:
    level = Q(assisted=entry.assisted, runs=entry.runs, hidden=entry.hidden)
    return level & Q(moves=entry.moves) if entry.won else level
