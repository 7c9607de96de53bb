"""A step of the search as the moves that it takes: the Tower of Hanoi, with gaps for pegs."""

from collections.abc import Iterator
from functools import cache
from math import inf

from games.engine import Move
from games.engine.hints.layout import Piles
from games.engine.hints.piles import run_length


def moves_for(step: Move, piles: Piles) -> Iterator[Move]:
    cards, runs = piles[step.source][-step.size :], []
    while cards:
        runs.append(run_length(cards))
        cards = cards[: -runs[-1]]
    gaps = [column for column, pile in enumerate(piles) if not pile and column != step.target]
    return _carry(runs, step.source, step.target, gaps)


def _carry(runs: list[int], source: int, target: int, gaps: list[int]) -> Iterator[Move]:
    """`runs` has their lengths, from the top."""
    if len(runs) == 1:
        yield Move(source, runs[0], target)
        return
    (_, parked), (gap, *others) = _quickest(len(runs), len(gaps)), gaps
    yield from _carry(runs[:parked], source, gap, others)
    yield from _carry(runs[parked:], source, target, others)
    yield from _carry(runs[:parked], gap, target, others)


@cache
def _quickest(runs: int, gaps: int) -> tuple[float, int]:
    """The fewest moves that carry them, and how many to park in the first gap for that."""
    if runs == 1 or gaps == 0:
        return (1 if runs == 1 else inf), 0
    return min(
        (2 * _quickest(parked, gaps - 1)[0] + _quickest(runs - parked, gaps - 1)[0], parked)
        for parked in range(1, runs)
    )
