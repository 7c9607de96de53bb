"""The little that is kept of a game to compare it with the others on its deal."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from functools import cached_property
from typing import NamedTuple, TypedDict

from games.engine.rules import RUNS_TO_WIN
from games.fairplay.signals.line import PrunedLine
from games.fairplay.signals.log import Log

# Several times any line worth copying; it bounds what is stored.
_LONGEST_LINE = 600
# Games that share this many tables play one line, however many accounts they belong to.
_SAME_LINE = 50


class Summary(TypedDict):
    won: bool
    actions: int
    length: int  # of the line
    exploring_undos: int
    # One entry for each table that the line reached without a hint.
    tables: list[int]  # hashes
    seqs: list[int]
    times: list[float]  # when first reached, in seconds since the game began


def summarise(log: Log) -> Summary:
    line = PrunedLine(log)
    game, hashes = line.game, line.hashes
    first_reached = {hashes[played.seq]: played.turn.at for played in reversed(game)}
    own = [played.seq for played in line.turns if line.is_own(played)][:_LONGEST_LINE]
    return {
        "won": bool(game) and len(game[-1].table.runs) == RUNS_TO_WIN,
        "actions": len(game),
        "length": len(line.turns),
        "exploring_undos": line.exploring_undos(),
        "tables": [hashes[seq] for seq in own],
        "seqs": own,
        "times": [round(first_reached[hashes[seq]], 3) for seq in own],
    }


class Arrival(NamedTuple):
    at: float  # epoch seconds
    key: int


class Summaries:
    """One challenge's games, indexed once so that judging each does not read them all."""

    def __init__(
        self, games: Mapping[int, Summary], started: Mapping[int, float], bots: Container[int] = ()
    ) -> None:
        self.games = games
        self.started = started
        # A bot's game can be copied, but says nothing of how well people do.
        self.people = [game for key, game in games.items() if key not in bots]

    @cached_property
    def winning_lengths(self) -> list[int]:
        """Shortest first."""
        return sorted(game["length"] for game in self.people if game["won"])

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
