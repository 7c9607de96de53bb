"""Counts of similar results, so that a rank or a total costs the same on a board of any size.

Within a division, a bucket holds the wins with one number of actions, or else the games with one
number of runs and of face-down cards. A rank is the buckets above, plus a count within one.
"""

from typing import Any

from django.db.models import Case, IntegerField, OuterRef, Q, QuerySet, Subquery, When

from games.challenges.models import Bucket, Entry
from games.challenges.rankings import better_than

_ALIKE = ("division", "runs", "hidden")
_ORDER = ("division", "-runs", "hidden", "moves")


def bucket_of(entry: Entry) -> dict[str, int]:
    alike = {name: getattr(entry, name) for name in (*_ALIKE, "pure", "challenge_id")}
    return alike | {"moves": entry.moves if entry.won else 0}


def with_bucket(entries: QuerySet[Entry]) -> QuerySet[Any]:
    """`bucket_of` in SQL. Each gets the key of its stored `bucket`, or None if there is none."""
    alike = {name: OuterRef(name) for name in (*_ALIKE, "pure", "challenge")}
    bucket = Bucket.objects.filter(**alike, moves=OuterRef("bucket_moves")).values("pk")
    moves = Case(When(won=True, then="moves"), default=0, output_field=IntegerField())
    return entries.annotate(bucket_moves=moves, bucket=Subquery(bucket))


def buckets_above(entry: Entry) -> Q:
    return better_than(Bucket(**bucket_of(entry)), _ORDER)


def entries_alike(entry: Entry) -> Q:
    alike = Q(**{name: getattr(entry, name) for name in _ALIKE})
    return alike & Q(moves=entry.moves) if entry.won else alike
