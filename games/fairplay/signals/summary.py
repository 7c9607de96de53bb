"""The little that is kept of a game to compare it with the others on its deal."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple, TypedDict

from games.engine import Command
from games.engine.cards import format_cards
from games.engine.rules import RUNS_TO_WIN
from games.engine.table import Table
from games.fairplay.signals.log import Log
from games.fairplay.signals.played import Played, play_through

# Several times any line worth copying; it bounds what is stored.
_LONGEST_LINE = 600
# Games that share this many tables play one line, however many accounts they belong to.
_SAME_LINE = 50


class Summary(TypedDict):
    """A game's *line* is what is left without undone moves and moves that came to nothing."""

    won: bool
    actions: int
    length: int  # of the line
    exploring_undos: int
    # One entry for each table that the line reached without a hint.
    tables: list[int]  # fingerprints
    seqs: list[int]
    times: list[float]  # when first reached, in seconds since the game began


def summarise(log: Log) -> Summary:
    game = list(play_through(log))
    standing, exploring_undos = _without_undos(game)
    prints = {played.seq: _fingerprint(played.table) for played in game}
    line = _without_loops(_fingerprint(log.opening.table), standing, prints)

    hinted = {prints[played.seq] for played in game if played.turn.hinted}
    first_reached = {prints[played.seq]: played.turn.at for played in reversed(game)}
    own = [(table, seq) for table, seq in line.items() if table not in hinted][:_LONGEST_LINE]
    return {
        "won": bool(game) and len(game[-1].table.runs) == RUNS_TO_WIN,
        "actions": len(game),
        "length": len(line),
        "exploring_undos": exploring_undos,
        "tables": [table for table, _ in own],
        "seqs": [seq for _, seq in own],
        "times": [round(first_reached[table], 3) for table, _ in own],
    }


def _without_undos(game: list[Played]) -> tuple[list[Played], int]:
    """The turns left standing, and how many moves were taken back after showing a new card."""
    standing: list[Played] = []
    retreats: list[list[Played]] = [[]]
    for played in game:
        if played.turn.action is Command.UNDO:
            retreats[-1].append(standing.pop())
        else:
            standing.append(played)
            retreats.append([])
    exploring = sum(
        played.turn.action is not Command.DEAL
        for retreat in retreats
        if any(played.showed for played in retreat)
        for played in retreat
    )
    return standing, exploring


def _without_loops(opening: int, standing: list[Played], prints: dict[int, int]) -> dict[int, int]:
    """Fingerprint to seq, in order. Coming back to a table cuts out the moves in between."""
    line = {opening: -1}
    for played in standing:
        table = prints[played.seq]
        line.setdefault(table, played.seq)
        while next(reversed(line)) != table:
            line.popitem()
    del line[opening]
    return line


def _fingerprint(table: Table) -> int:
    columns = (f"{len(c.face_down)} {format_cards(c.face_up)}" for c in table.columns)
    text = "/".join([str(len(table.stock)), *columns])
    # Six bytes stay exact in any JSON reader.
    return int.from_bytes(blake2b(text.encode(), digest_size=6).digest())


class Arrival(NamedTuple):
    at: float  # epoch seconds
    key: int


class Summaries:
    """One challenge's games, indexed once so that judging each does not read them all."""

    def __init__(self, games: Mapping[int, Summary], started: Mapping[int, float]) -> None:
        self.games = games
        self.started = started

    @cached_property
    def winning_lengths(self) -> list[int]:
        """Shortest first."""
        return sorted(game["length"] for game in self.games.values() if game["won"])

    @cached_property
    def first_to_reach(self) -> dict[int, Arrival]:
        first: dict[int, Arrival] = {}
        for key, game in self.games.items():
            for table, seconds in zip(game["tables"], game["times"], strict=True):
                arrival = Arrival(self.started[key] + seconds, key)
                first[table] = min(arrival, first.get(table, arrival))
        return first

    def leaders(self, key: int) -> Counter[int]:
        """How many of this game's tables each other game was the first to reach."""
        keys = (self.first_to_reach[table].key for table in self.games[key]["tables"])
        return Counter(other for other in keys if other != key)

    def other_lines(self, table: int, *keys: int) -> int:
        """How many distinct lines pass through a table, apart from those of these games."""
        lines = self._lines_through[table]
        return len(lines) - len({self._line_of[key] for key in keys} & lines)

    @cached_property
    def _line_of(self) -> dict[int, int]:
        """Copies count as the line they copy, or enough of them would pass for common ground."""
        line_of: dict[int, int] = {}
        for key in sorted(self.games, key=self.started.__getitem__):
            leaders = self.leaders(key)
            # A copy's leader changes wherever it follows an earlier copy's variation.
            if leaders.total() >= _SAME_LINE:
                [(leader, _)] = leaders.most_common(1)
                line_of[key] = line_of.setdefault(leader, leader)
            line_of.setdefault(key, key)
        return line_of

    @cached_property
    def _lines_through(self) -> dict[int, set[int]]:
        lines = defaultdict(set)
        for key, game in self.games.items():
            for table in game["tables"]:
                lines[table].add(self._line_of[key])
        return lines
