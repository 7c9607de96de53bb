"""A challenge's leaderboards."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypedDict

from django.db.models import Q, QuerySet

from accounts.models import User
from games.challenges.models import ON_THE_BOARD, RANKING, Challenge, Entry

PAGE_SIZE = 50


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
        start = (number - 1) * PAGE_SIZE
        entries = self._detailed().order_by(*RANKING)[start : start + PAGE_SIZE]
        rows = [_row(entry, rank) for rank, entry in enumerate(entries, start + 1)]
        return {
            "version": self.challenge.version,
            "settled": self.challenge.is_settled,
            "total": self._entries().count(),
            "entries": rows,
        }

    def row_of(self, user: User) -> Row | None:
        entry = self._detailed().filter(player=user).first()
        if entry is None:
            return None
        return _row(entry, rank=self._entries().filter(_ahead_of(entry)).count() + 1)

    def _entries(self) -> QuerySet[Entry]:
        entries = Entry.objects.filter(ON_THE_BOARD, challenge=self.challenge)
        return entries.filter(pure=True) if self.name is BoardName.PURE else entries

    def _detailed(self) -> QuerySet[Entry]:
        return self._entries().select_related("player", "game").defer("game__snapshot")


def _ahead_of(entry: Entry) -> Q:
    """Better on one of the ranking's fields, and level on all those before it."""
    ahead, level = Q(), Q()
    for key in RANKING:
        field = key.removeprefix("-")
        value = getattr(entry, field)
        better = "gt" if key.startswith("-") else "lt"
        ahead |= level & Q((f"{field}__{better}", value))
        level &= Q((field, value))
    return ahead


def _row(entry: Entry, rank: int) -> Row:
    return {
        "rank": rank,
        "username": entry.player.username,
        "game": entry.game.public_id,
        "won": entry.won,
        "runs": entry.runs,
        "hidden": entry.hidden,
        "score": entry.score,
        "moves": entry.moves,
        "seconds": entry.seconds,
    }
