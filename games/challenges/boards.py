"""A challenge's leaderboards."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypedDict

from django.db.models import Q, QuerySet, Sum

from accounts.models import User
from games.challenges.bands import bands_above, entries_in_band
from games.challenges.models import ON_THE_BOARD, RANKING, Challenge, Entry

PAGE_SIZE = 50
# No username can hold brackets.
DELETED_PLAYER = "[deleted]"

_RESULT = ("won", "runs", "hidden", "score", "moves", "seconds")


class BoardName(StrEnum):
    OVERALL = "overall"
    PURE = "pure"


class Row(TypedDict):
    rank: int
    username: str
    game: str
    won: bool
    runs: int
    hidden: int
    score: int
    moves: int
    seconds: int


class Page(TypedDict):
    version: int
    settled: bool
    total: int
    entries: list[Row]


@dataclass(frozen=True)
class Board:
    challenge: Challenge
    name: BoardName = BoardName.OVERALL

    def page(self, number: int = 1) -> Page:
        """The version was read with the challenge, so the rows are never older than it."""
        return {
            "version": self.challenge.version,
            "settled": self.challenge.is_settled,
            "entries": self.rows(first_rank=(number - 1) * PAGE_SIZE + 1, count=PAGE_SIZE),
            "total": self.total(),
        }

    def rows(self, first_rank: int, count: int) -> list[Row]:
        # Skipping is done on the index alone, and only the rows that are kept get their names.
        chosen = self.entries().order_by(*RANKING)[first_rank - 1 :][:count]
        found = _named(Entry.objects.filter(pk__in=chosen.values("pk")).order_by(*RANKING))
        return [_row(values, rank) for rank, values in enumerate(found, first_rank)]

    def row_of(self, user: User) -> Row | None:
        entry = self.entries().filter(player=user).select_related("game").first()
        if entry is None:
            return None
        result = [getattr(entry, field) for field in _RESULT]
        return _row((user.username, entry.game.public_id, *result), self.rank_of(entry))

    def rank_of(self, entry: Entry) -> int:
        return self._ahead(entry) + 1

    def total(self) -> int:
        return self._banded(Q())

    def entries(self) -> QuerySet[Entry]:
        entries = Entry.objects.filter(ON_THE_BOARD, challenge=self.challenge)
        return entries.filter(pure=True) if self.name is BoardName.PURE else entries

    def _ahead(self, entry: Entry) -> int:
        level = self.entries().filter(entries_in_band(entry))
        return self._banded(bands_above(entry)) + level.filter(_better_than(entry)).count()

    def _banded(self, which: Q) -> int:
        bands = self.challenge.bands.filter(which)
        return int(bands.aggregate(count=Sum(self.name.value, default=0))["count"])


@dataclass(frozen=True, kw_only=True)
class CircleBoard(Board):
    """A board of one player and those they follow, ranked among themselves."""

    follower: User

    def entries(self) -> QuerySet[Entry]:
        return super().entries().filter(player__in=self.follower.circle())

    def total(self) -> int:
        return self.entries().count()

    def _ahead(self, entry: Entry) -> int:
        return self.entries().filter(_better_than(entry)).count()


def _better_than(entry: Entry) -> Q:
    """Better on one of the ranking's fields, and level on all those before it."""
    ahead, level = Q(), Q()
    for key in RANKING:
        field = key.removeprefix("-")
        value = getattr(entry, field)
        better = "gt" if key.startswith("-") else "lt"
        ahead |= level & Q((f"{field}__{better}", value))
        level &= Q((field, value))
    return ahead


def _named(entries: QuerySet[Entry]) -> list[tuple[Any, ...]]:
    return list(entries.values_list("player__username", "game__public_id", *_RESULT))


def _row(values: tuple[Any, ...], rank: int) -> Row:
    username, game, won, runs, hidden, score, moves, seconds = values
    return {
        "rank": rank,
        "username": username or DELETED_PLAYER,
        "game": game,
        "won": won,
        "runs": runs,
        "hidden": hidden,
        "score": score,
        "moves": moves,
        "seconds": seconds,
    }
