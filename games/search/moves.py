"""A move, packed in an integer, and which moves to try."""

from games.engine import Move
from games.search.jit import compiled

DEAL = 0  # No move has this code, since it would carry no cards.

EVERY = 0
LIKELY = 1  # whole runs, and only the splits that look useful
FILLERS = 2  # only moves into a gap, which bring the next deal closer


def to_move(code: int) -> Move:
    return Move(code & 15, code >> 8, code >> 4 & 15)


@compiled
def encode_move(source: int, size: int, target: int) -> int:
    return size << 8 | target << 4 | source


@compiled
def decode_move(code: int) -> tuple[int, int, int]:
    return code & 15, code >> 8, code >> 4 & 15
