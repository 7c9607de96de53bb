"""What a signal reads, and what it answers."""

from dataclasses import dataclass, field
from typing import NamedTuple

from games.engine import Action, GameState


class Turn(NamedTuple):
    action: Action
    at: float  # seconds since the game began, by the server's clock
    hinted: bool = False  # it is the action that a hint had just given
    think_ms: int | None = None  # as the client claims


@dataclass(frozen=True)
class Log:
    opening: GameState
    turns: tuple[Turn, ...]


@dataclass(frozen=True)
class Reading:
    """Reviewers read its sentence once the deal is no longer sealed."""

    fired: bool
    value: float
    sentence: str
    source: int | None = None  # the other game involved, by its key in the field
    # Plain numbers that help to show the evidence, such as the seqs of a shared stretch.
    detail: dict[str, int | float] = field(default_factory=dict)
