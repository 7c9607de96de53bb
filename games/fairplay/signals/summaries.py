"""One challenge's games, indexed so that judging each does not read them all."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from math import inf

from games.fairplay.signals.summary import Summary

# Games that share this many tables play one line, however many accounts they belong to.
_SAME_LINE = 50
# So many lines through a table make it common ground, whatever the threshold.
_MOST_LINES = 50
# Of a filter that notes each table seen. It takes about one in sixty for seen before.
_FILTER_BYTES_PER_GAME = 1000


@dataclass(slots=True)
class _SharedTable:
    """A large field has over 100,000, so each is kept small."""

    first_at: float = inf  # epoch seconds
    first_key: int = 0
    lines: tuple[int, ...] = ()


class Summaries:
    """Only the tables that several games reached are kept, since most are one game's own.

    The games are in the order that they started, and are read three times over.
    """

    def __init__(
        self, games: Mapping[int, Summary], started: Mapping[int, float], bots: Container[int] = ()
    ) -> None:
        self.games, self.started, self._bots = games, started, bots
        # A bot's game can be copied, but says nothing of how well people do.
        self.people = 0
        self.winning_lengths: list[int] = []  # shortest first
        self._shared: dict[int, _SharedTable] = {}
        self._line_of: dict[int, int] = {}
        # Run this to its end before asking anything. Each step reads one game.
        self.indexing = self._index()

    def indexed(self) -> "Summaries":
        for _ in self.indexing:
            pass
        return self

    def leaders(self, key: int, game: Summary) -> Counter[int]:
        """How many of this game's tables each other game was the first to reach."""
        keys = (table.first_key for table, _ in self._shared_by(game))
        return Counter(other for other in keys if other != key)

    def other_lines(self, table: int, *keys: int) -> float:
        """How many distinct lines pass through a table, apart from those of these games."""
        lines = self._shared[table].lines if table in self._shared else ()
        if len(lines) == _MOST_LINES:
            return inf
        return len(set(lines) - {self._line_of[key] for key in keys})

    def _shared_by(self, game: Summary) -> Iterator[tuple[_SharedTable, float]]:
        for table, seconds in zip(game["tables"], game["times"], strict=True):
            if shared := self._shared.get(table):
                yield shared, seconds

    def _index(self) -> Iterator[None]:
        yield from self._find_shared_tables()
        for key, game in self.games.items():
            for table, seconds in self._shared_by(game):
                arrival = self.started[key] + seconds, key
                table.first_at, table.first_key = min(arrival, (table.first_at, table.first_key))
            yield
        for key, game in self.games.items():
            line = self._join_line(key, game)
            for table, _ in self._shared_by(game):
                if len(table.lines) < _MOST_LINES and line not in table.lines:
                    table.lines += (line,)
            yield

    def _find_shared_tables(self) -> Iterator[None]:
        seen = bytearray(_FILTER_BYTES_PER_GAME * len(self.started) + 1)
        for key, game in self.games.items():
            for table in game["tables"]:
                place, bit = divmod(table % (8 * len(seen)), 8)
                if seen[place] >> bit & 1:
                    self._shared[table] = _SharedTable()
                seen[place] |= 1 << bit
            if key not in self._bots:
                self.people += 1
                self.winning_lengths += [game["length"]] * game["won"]
            yield
        self.winning_lengths.sort()

    def _join_line(self, key: int, game: Summary) -> int:
        """Copies count as the line they copy, or enough of them would pass for common ground."""
        leaders = self.leaders(key, game)
        # A copy's leader changes wherever it follows an earlier copy's variation.
        if leaders.total() >= _SAME_LINE:
            [(leader, _)] = leaders.most_common(1)
            self._line_of[key] = self._line_of.setdefault(leader, leader)
        return self._line_of.setdefault(key, key)
