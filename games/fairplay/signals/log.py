"""What a signal reads, and what it answers."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from games.engine import Action, GameState
from games.engine.table import Table
from games.engine.undos import Unwound, unwind_undos


class Turn(NamedTuple):
    action: Action
    at: float  # seconds since the game began, by the server's clock
    hinted: bool = False  # it is the action that a hint had just given
    think_ms: int | None = None  # as the client claims


class PlayedTurn(NamedTuple):
    seq: int
    turn: Turn
    table: Table  # after the turn
    showed: bool  # a card came up for the first time in this game


@dataclass(frozen=True)
class Log:
    opening: GameState
    turns: tuple[Turn, ...]

    def replay(self) -> Iterator[PlayedTurn]:
        state, fewest = self.opening, _face_down(self.opening.table)
        for seq, turn in enumerate(self.turns):
            state = state.apply(turn.action)
            now = list(map(min, fewest, _face_down(state.table)))
            yield PlayedTurn(seq, turn, state.table, showed=now != fewest)
            fewest = now

    def unwind(self) -> Unwound:
        return unwind_undos(turn.action for turn in self.turns)


@dataclass(frozen=True)
class Reading:
    """Reviewers read its sentence once the deal is no longer sealed."""

    fired: bool
    value: float
    sentence: str
    source: int | None = None  # the other game involved, by its key in the field
    # Plain numbers that help to show the evidence, such as the seqs of a shared stretch.
    detail: dict[str, int | float] = field(default_factory=dict)
    counted: Collection[int] = ()  # the results that it rests on, if there are several


def _face_down(table: Table) -> list[int]:
    return [len(table.stock), *(len(column.face_down) for column in table.columns)]
