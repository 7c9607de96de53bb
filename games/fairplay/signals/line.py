"""A game's *line*: what is left without undone moves, and moves that came to nothing."""

from hashlib import blake2b

from games.engine import Command
from games.engine.cards import format_cards
from games.engine.table import Table
from games.fairplay.signals.log import Log
from games.fairplay.signals.played import Played, play_through


class Line:
    def __init__(self, log: Log) -> None:
        self.game = list(play_through(log))
        # By seq, of the table after it.
        self.prints = [_fingerprint(played.table) for played in self.game]
        standing, self.exploring_undos = _without_undos(self.game)
        self.turns = self._without_loops(_fingerprint(log.opening.table), standing)
        self._hinted = {self.prints[played.seq] for played in self.game if played.turn.hinted}

    def is_own(self, played: Played) -> bool:
        """No hint ever led to its table."""
        return self.prints[played.seq] not in self._hinted

    def _without_loops(self, opening: int, standing: list[Played]) -> list[Played]:
        """Coming back to a table cuts out the moves in between."""
        line: dict[int, Played | None] = {opening: None}
        for played in standing:
            table = self.prints[played.seq]
            line.setdefault(table, played)
            while next(reversed(line)) != table:
                line.popitem()
        return [played for played in line.values() if played]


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


def _fingerprint(table: Table) -> int:
    columns = (f"{len(c.face_down)} {format_cards(c.face_up)}" for c in table.columns)
    text = "/".join([str(len(table.stock)), *columns])
    # Six bytes stay exact in any JSON reader.
    return int.from_bytes(blake2b(text.encode(), digest_size=6).digest())
