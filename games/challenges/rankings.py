"""What every ranked list has in common: a board, the standings, or the ladder."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import inf
from typing import Any

from django.db.models import Model, Q

from accounts.models import User

PAGE_SIZE = 50
# On each side of a player's own row.
NEIGHBOURS = 2

# As the serializer of its route describes it.
Row = dict[str, Any]


class Ranking(ABC):
    """Rows in order of rank. It counts and slices as a queryset does, so it can be paged."""

    @abstractmethod
    def count(self) -> int: ...

    @abstractmethod
    def rows(self, first_rank: int, count: int) -> list[Row]: ...

    @abstractmethod
    def row_of(self, user: User) -> Row | None: ...

    def position_of(self, user: User) -> int | None:
        """Of their row among `rows`, from 1. Where ranks can be shared, it is not their rank."""
        row = self.row_of(user)
        return row["rank"] if row else None

    def around(self, position: int) -> list[Row]:
        first = max(1, position - NEIGHBOURS)
        return self.rows(first, position + NEIGHBOURS - first + 1)

    def __getitem__(self, places: slice) -> list[Row]:
        return self.rows(places.start + 1, places.stop - places.start)

    def with_row_of(self, user: User | None, rows: list[Row]) -> list[Row]:
        """Theirs is added in its place, unless it is among these."""
        me = self.row_of(user) if user else None
        if me is None or me["username"] in {row["username"] for row in rows}:
            return rows
        return sorted([*rows, me], key=lambda row: row["rank"] or inf)


def better_than(row: Model, order: Sequence[str]) -> Q:
    """Better on one of the order's fields, and level on all those before it."""
    ahead, level = Q(), Q()
    for key in order:
        field = key.removeprefix("-")
        value = getattr(row, field)
        better = "gt" if key.startswith("-") else "lt"
        ahead |= level & Q((f"{field}__{better}", value))
        level &= Q((field, value))
    return ahead
