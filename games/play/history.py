"""A line of actions as the positions that it passes through."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import NamedTuple

from games.engine import GameState, Position, parse_action, position


class Frame(Position):
    """One position of a replay."""

    action: str | None
    elapsed_ms: int


class Moment(NamedTuple):
    state: GameState
    action: str | None = None  # what led here
    elapsed: timedelta = timedelta()

    def frame(self) -> Frame:
        elapsed_ms = self.elapsed // timedelta(milliseconds=1)
        return {**position(self.state), "action": self.action, "elapsed_ms": elapsed_ms}


def moments(state: GameState, log: Iterable[tuple[str, timedelta]]) -> Iterator[Moment]:
    yield Moment(state)
    for action, elapsed in log:
        state = state.apply(parse_action(action))
        yield Moment(state, action, elapsed)


def line_frames(state: GameState, actions: Iterable[str]) -> list[Frame]:
    """The positions of a line that nobody played, and so has no clock."""
    return [moment.frame() for moment in moments(state, ((a, timedelta()) for a in actions))]
