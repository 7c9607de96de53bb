"""The moves that the planner tries, each with what it does to the cost."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from games.engine.hints import costs
from games.engine.visible import Pile, Piles, rank, run_length, take, tidy

# A search meets a few hundred distinct piles, and the next hint meets most of them again.
_CACHE_SIZE = 8192


class _Lift(NamedTuple):
    """One way to pick cards up from a pile."""

    cards: Pile
    fits_rank: int
    rest: Pile
    cost_change: int


class _PileInfo(NamedTuple):
    cost: int
    top_rank: int
    run_length: int
    lifts: tuple[_Lift, ...]


# A move's source, size and target; the change in cost; the two piles as the move leaves them.
Option = tuple[int, int, int, int, Pile, Pile]


def options(piles: Piles) -> Iterator[Option]:
    """The legal moves, less those that only shuffle.

    One gap stands for them all, a whole column never moves to a gap, and part of a run moves onto
    a card only to make a longer run.
    """
    infos = list(map(_info, piles))
    ending_in: dict[int, list[int]] = {}
    for column, info in enumerate(infos):
        ending_in.setdefault(info.top_rank, []).append(column)
    gap = piles.index(b"") if b"" in piles else None

    for source, (_, _, length, lifts) in enumerate(infos):
        for size, (cards, fits_rank, rest, change) in enumerate(lifts, 1):
            for target in ending_in.get(fits_rank, ()):
                pile, other = piles[target], infos[target]
                if size == length or (
                    pile[-1] == cards[0] + 1 and other.run_length + size > length
                ):
                    landed, cost = _land(pile + cards)
                    yield source, size, target, change + cost - other.cost, rest, landed
            if gap is not None and rest:
                yield source, size, gap, change + _land(cards)[1], rest, cards


def table_cost(piles: Piles) -> int:
    return sum(_info(pile).cost for pile in piles)


@lru_cache(_CACHE_SIZE)
def _info(pile: Pile) -> _PileInfo:
    cost, length = _cost(pile), run_length(pile)
    lifts = []
    for size in range(1, length + 1):
        rest = take(pile, size)
        lifts.append(_Lift(pile[-size:], rank(pile[-size]) + 1, rest, _cost(rest) - cost))
    return _PileInfo(cost, rank(pile[-1]) if pile else 0, length, tuple(lifts))


@lru_cache(_CACHE_SIZE)
def _land(pile: Pile) -> tuple[Pile, int]:
    """What stays of a pile that has just received cards, and its cost."""
    left = tidy(pile)
    return left, _cost(left) + (0 if left == pile else costs.FULL_RUN)


_cost = lru_cache(_CACHE_SIZE)(costs.pile_cost)
