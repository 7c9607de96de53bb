"""A game's *line*: what is left without undone moves, and moves that came to nothing."""

from hashlib import blake2b
from itertools import groupby

from games.engine import Command
from games.engine.cards import format_cards
from games.engine.table import Table
from games.fairplay.signals.log import Log, PlayedTurn


class PrunedLine:
    def __init__(self, log: Log) -> None:
        self.game = list(log.replay())
        self.hashes = [_hash(played.table) for played in self.game]  # by seq, of the table after it
        kept, self._undone = log.unwind()
        self.turns = self._without_loops(_hash(log.opening.table), kept)
        self._hinted = {self.hashes[played.seq] for played in self.game if played.turn.hinted}

    def is_own(self, played: PlayedTurn) -> bool:
        """No hint ever led to its table."""
        return self.hashes[played.seq] not in self._hinted

    def exploring_undos(self) -> int:
        """How many moves were taken back by a string of undos that hid a newly shown card."""
        count = 0
        for are_undos, seqs in groupby(range(len(self.game)), self._undone.__contains__):
            undone = [self.game[self._undone[seq]] for seq in seqs if are_undos]
            if any(played.showed for played in undone):
                count += sum(played.turn.action is not Command.DEAL for played in undone)
        return count

    def _without_loops(self, opening: int, kept: list[int]) -> list[PlayedTurn]:
        """Coming back to a table cuts out the moves in between."""
        line: dict[int, PlayedTurn | None] = {opening: None}
        for seq in kept:
            line.setdefault(self.hashes[seq], self.game[seq])
            while next(reversed(line)) != self.hashes[seq]:
                line.popitem()
        return [played for played in line.values() if played]


def _hash(table: Table) -> int:
    columns = (f"{len(c.face_down)} {format_cards(c.face_up)}" for c in table.columns)
    text = "/".join([str(len(table.stock)), *columns])
    # Six bytes stay exact in any JSON reader.
    return int.from_bytes(blake2b(text.encode(), digest_size=6).digest())
