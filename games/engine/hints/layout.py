"""The visible table, and the moves on it that are worth a thought."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from games.engine.cards import KING
from games.engine.hints import costs
from games.engine.hints.piles import Pile, fits, rank, read_pile, run_length, take, tidy
from games.engine.notation import Move
from games.engine.rules import COLUMNS
from games.engine.view import Position

Piles = tuple[Pile, ...]

# A search meets a few hundred distinct piles, and the next hint meets most of them again.
_CACHE_SIZE = 8192


class Layout(NamedTuple):
    piles: Piles
    has_stock: bool

    @classmethod
    def of(cls, position: Position) -> "Layout":
        return cls(tuple(map(read_pile, position["columns"])), position["stock"] > 0)

    @property
    def deal_needs_full_table(self) -> bool:
        """Whether a deal is to come, and there are cards enough to fill every column for it."""
        return self.has_stock and sum(map(len, self.piles)) >= COLUMNS

    @property
    def must_fill_gap(self) -> bool:
        return self.deal_needs_full_table and not all(self.piles)

    def after(self, move: Move) -> "Layout":
        return Layout(carry(self.piles, *move), self.has_stock)

    def is_progress(self, move: Move) -> bool:
        """Whether the move turns a card, clears a break or removes a run. No move reverses that."""
        source, target = self.piles[move.source], self.piles[move.target]
        rest, cards = source[: -move.size], source[-move.size :]
        return (bool(rest) and not fits(cards[0], rest[-1])) or run_length(target + cards) == KING


class _Lift(NamedTuple):
    """One way to pick cards up from a pile."""

    cards: Pile
    fits_rank: int
    rest: Pile
    cost_change: int


class _Survey(NamedTuple):
    cost: int
    top_rank: int
    run_length: int
    lifts: tuple[_Lift, ...]


# A move's source, size and target; the change in cost; the two piles as the move leaves them.
Option = tuple[int, int, int, int, Pile, Pile]


def carry(piles: Piles, source: int, size: int, target: int) -> Piles:
    moved = list(piles)
    moved[source] = take(piles[source], size)
    moved[target] = _land(piles[target] + piles[source][-size:])[0]
    return tuple(moved)


def options(piles: Piles) -> Iterator[Option]:
    """The legal moves, less those that only shuffle.

    One gap stands for them all, a whole column never moves to a gap, and part of a run moves onto
    a card only to make a longer run.
    """
    surveys = list(map(_survey, piles))
    ending_in: dict[int, list[int]] = {}
    for column, survey in enumerate(surveys):
        ending_in.setdefault(survey.top_rank, []).append(column)
    gap = piles.index(b"") if b"" in piles else None

    for source, (_, _, length, lifts) in enumerate(surveys):
        for size, (cards, fits_rank, rest, change) in enumerate(lifts, 1):
            for target in ending_in.get(fits_rank, ()):
                pile, other = piles[target], surveys[target]
                if size == length or (
                    pile[-1] == cards[0] + 1 and other.run_length + size > length
                ):
                    landed, cost = _land(pile + cards)
                    yield source, size, target, change + cost - other.cost, rest, landed
            if gap is not None and rest:
                yield source, size, gap, change + _land(cards)[1], rest, cards


def table_cost(piles: Piles) -> int:
    return sum(_survey(pile).cost for pile in piles)


@lru_cache(_CACHE_SIZE)
def _survey(pile: Pile) -> _Survey:
    cost, length = _cost(pile), run_length(pile)
    lifts = []
    for size in range(1, length + 1):
        rest = take(pile, size)
        lifts.append(_Lift(pile[-size:], rank(pile[-size]) + 1, rest, _cost(rest) - cost))
    return _Survey(cost, rank(pile[-1]) if pile else 0, length, tuple(lifts))


@lru_cache(_CACHE_SIZE)
def _land(pile: Pile) -> tuple[Pile, int]:
    """What stays of a pile that has just received cards, and its cost."""
    left = tidy(pile)
    return left, _cost(left) + (0 if left == pile else costs.FULL_RUN)


_cost = lru_cache(_CACHE_SIZE)(costs.pile_cost)
