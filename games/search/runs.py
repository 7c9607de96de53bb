"""A run, packed in an integer: its first and last cards, coded as in `games.engine.visible`."""

from games.engine import visible
from games.search.jit import compiled

FLOOR = 0  # stands for no run, and lies at the bottom of every column

rank = compiled(visible.rank)


@compiled
def make_run(first: int, last: int) -> int:
    return first << 8 | last


@compiled
def head(run: int) -> int:
    """The highest card, which lands on another when the run moves."""
    return run >> 8


@compiled
def tail(run: int) -> int:
    """The lowest card, on which others land."""
    return run & 255


@compiled
def length(run: int) -> int:
    return head(run) - tail(run) + 1


@compiled
def continues(run: int, below: int) -> bool:
    return head(run) + 1 == tail(below)


@compiled
def split(run: int, size: int) -> tuple[int, int]:
    """What stays, and what goes, when its last `size` cards are lifted."""
    return make_run(head(run), tail(run) + size), make_run(tail(run) + size - 1, tail(run))
