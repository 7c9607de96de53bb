"""A line of actions as the positions that it passes through. All of it can run in a subprocess."""

import json
from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import islice
from typing import NamedTuple

from games.engine import GameState, Position, position, snapshot
from games.engine.records import states_from

BOOKMARK_EVERY = 500

Timed = Sequence[tuple[str, timedelta]]


class Frame(Position):
    """One position of a replay."""

    action: str | None
    elapsed_ms: int


class ReplayStep(NamedTuple):
    state: GameState
    action: str | None = None  # what led here
    elapsed: timedelta = timedelta()

    def frame(self) -> Frame:
        elapsed_ms = self.elapsed // timedelta(milliseconds=1)
        return {**position(self.state), "action": self.action, "elapsed_ms": elapsed_ms}


def replay_steps(state: GameState, log: Timed, skip: int = 0) -> list[ReplayStep]:
    """`state` and each that follows, but for the first `skip`."""
    states = states_from(state, (action for action, _ in log))
    steps = zip(states, [(None, timedelta()), *log], strict=True)
    return [ReplayStep(state, *step) for state, step in islice(steps, skip, None)]


def frames_as_json(state: GameState, log: Timed, skip: int) -> str:
    """As text, since unpickling and writing 500 frames would hold the caller's interpreter."""
    return json.dumps(
        [each.frame() for each in replay_steps(state, log, skip)], separators=(",", ":")
    )


def line_frames(state: GameState, actions: Iterable[str]) -> list[Frame]:
    """The positions of a line that nobody played, and so has no clock."""
    return [
        each.frame() for each in replay_steps(state, [(action, timedelta()) for action in actions])
    ]


def is_bookmarked(state: GameState) -> bool:
    return state.seq > 0 and state.seq % BOOKMARK_EVERY == 0 and not state.is_over


def unfold(start: GameState, actions: Iterable[str]) -> tuple[GameState, dict[int, str]]:
    """Where the actions lead, and the snapshot for each bookmark on the way."""
    bookmarks = {}
    for state in states_from(start, actions):
        if is_bookmarked(state):
            bookmarks[state.seq] = snapshot.dump(state)
    return state, bookmarks
