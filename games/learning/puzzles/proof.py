"""The fewest moves to a goal, by a breadth-first search of every table that can be reached.

It sees only face-up cards. Tables that differ only in the order of their columns count as one.
"""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine import Move
from games.engine.visible import TURNED, Piles, carry, fits, run_length
from games.learning.puzzles.goals import Goal

# A position that needs more is given up, so every length that is found is proven.
MOST_TABLES = 15_000


class Proof(NamedTuple):
    solutions: list[tuple[Move, ...]]  # one for each table that a shortest line ends at
    right_starts: set[Move]  # every first move of a shortest line
    tables: int  # that were searched

    @property
    def moves(self) -> int:
        return len(self.solutions[0])


class _Node(NamedTuple):
    piles: Piles
    line: tuple[Move, ...]
    starts: set[Move]  # of all the lines of this length that lead here


def prove(start: Piles, goal: Goal, most_moves: int) -> Proof | None:
    layer, seen = [_Node(start, (), set())], {_key(start)}
    for _ in range(most_moves):
        found: dict[Piles, _Node] = {}
        for node in layer:
            for move in legal_moves(node.piles):
                piles = carry(node.piles, *move)
                if (key := _key(piles)) not in seen:
                    starts = found.setdefault(key, _Node(piles, (*node.line, move), set())).starts
                    starts |= node.starts or {move}
            if len(seen) + len(found) > MOST_TABLES:
                return None
        seen |= found.keys()
        if ends := [node for node in found.values() if is_reached(goal, start, node.piles)]:
            starts = {move for node in ends for move in node.starts}
            return Proof([node.line for node in ends], starts, len(seen))
        layer = [node for node in found.values() if not _is_turning(node.piles)]
    return None


def is_reached(goal: Goal, start: Piles, end: Piles) -> bool:
    match goal:
        case Goal.TURN:
            return _is_turning(end)
        case Goal.EMPTY:
            return end.count(b"") > start.count(b"")
        case Goal.COMPLETE:
            return sum(map(len, end)) < sum(map(len, start))


def legal_moves(piles: Piles) -> Iterator[Move]:
    for source, pile in enumerate(piles):
        for size in range(1, run_length(pile) + 1):
            for target, other in enumerate(piles):
                if not other or (target != source and fits(pile[-size], other[-1])):
                    yield Move(source, size, target)


def _is_turning(piles: Piles) -> bool:
    return TURNED in b"".join(piles)


def _key(piles: Piles) -> Piles:
    return tuple(sorted(piles))
