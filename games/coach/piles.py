"""Columns as the player sees them.

A pile is a run lying on a shorter pile. A search makes each pile once and knows it by its number,
so a table is ten numbers, and all that is worked out about a pile serves every table that has it.
"""

from typing import Any, TypeAlias

import numpy as np

from games.engine.cards import KING
from games.engine.hints import costs
from games.solver.jit import compiled
from games.solver.runs import FLOOR, continues, head, length, make_run, rank, tail

# The first piles have nothing face up, and are numbered by their face-down cards. On top of a
# column, such a pile is a gap, or has just turned a card that the plan cannot know.
GAP = 0
MOST_FACE_DOWN = 5
MOST_PILES = 30_000

# A sequence is runs that fit one on another. A set of cards has a bit for each card's code.
PILE = np.dtype(
    [
        ("run", np.int16),
        ("below", np.int16),
        ("above", np.int16),  # the latest pile made on this one, or GAP
        ("beside", np.int16),  # the one made before it on the same pile
        ("hidden", np.int8),
        ("cards", np.int8),
        ("links", np.int8),  # runs that fit on another suit
        ("breaks", np.int8),  # runs on a card that they do not fit
        ("leader", np.int8),  # the rank that heads the top sequence
        ("is_weighed", np.bool_),  # see network.py
        ("cost", np.int32),  # as the hint planner has it
        ("visible", np.int64),
        ("top", np.int64),  # the cards of the top sequence
        ("top_heads", np.int64),
        ("top_tails", np.int64),
        ("near", np.int64),  # the cards of the top two sequences
        ("near_heads", np.int64),
        ("near_tails", np.int64),
    ],
    align=True,
)
STORE = np.dtype([("count", np.int64), ("piles", PILE, MOST_PILES)], align=True)

Pile: TypeAlias = Any
Store: TypeAlias = Any


@compiled
def is_bare(number: int) -> bool:
    return number <= MOST_FACE_DOWN


@compiled
def is_turning(number: int) -> bool:
    return GAP < number <= MOST_FACE_DOWN


@compiled
def count_runs(store: Store, number: int) -> int:
    return int(store.piles[number].links + store.piles[number].breaks + (not is_bare(number)))


@compiled
def fits(run: int, below: int) -> bool:
    return rank(head(run)) + 1 == rank(tail(below))


@compiled
def clear(store: Store) -> None:
    """Forget all but the bare piles."""
    store.count = MOST_FACE_DOWN + 1
    for hidden in range(store.count):
        pile = store.piles[hidden]
        pile.hidden = pile.cards = hidden
        pile.above, pile.is_weighed = GAP, False
        if hidden:
            left = hidden - 1
            pile.cost = costs.FACE_DOWN_CARD * left + costs.TURNED_CARD + _work_cost(left, 0, 0)


@compiled
def lay(store: Store, number: int, run: int) -> int:
    """The pile that is left when a run lands on this one, and any full run has gone."""
    pile = store.piles[number]
    if not is_bare(number) and continues(run, pile.run):
        number, run = pile.below, make_run(head(pile.run), tail(run))
    return number if length(run) == KING else _find(store, number, run)


@compiled
def _find(store: Store, below: int, run: int) -> int:
    number = int(store.piles[below].above)
    while number != GAP:
        if store.piles[number].run == run:
            return number
        number = store.piles[number].beside
    number, under = store.count, store.piles[below]
    store.count += 1
    pile = store.piles[number]
    pile.run, pile.below, pile.above, pile.beside = run, below, GAP, under.above
    under.above, pile.is_weighed = number, False
    _survey(pile, under)
    pile.cost = _cost(pile, under)
    return int(number)


@compiled
def _survey(pile: Pile, under: Pile) -> None:
    run = pile.run
    is_link = fits(run, under.run)
    pile.hidden, pile.cards = under.hidden, under.cards + length(run)
    pile.links = under.links + is_link
    pile.breaks = under.breaks + (under.run != FLOOR and not is_link)
    pile.leader = under.leader if is_link else rank(head(run))

    heads, tails = 1 << head(run), 1 << tail(run)
    cards = 2 * heads - tails
    pile.visible = cards | under.visible
    pile.top = cards | (under.top if is_link else 0)
    pile.top_heads = heads | (under.top_heads if is_link else 0)
    pile.top_tails = tails | (under.top_tails if is_link else 0)
    pile.near = cards | (under.near if is_link else under.top)
    pile.near_heads = heads | (under.near_heads if is_link else under.top_heads)
    pile.near_tails = tails | (under.near_tails if is_link else under.top_tails)


@compiled
def _cost(pile: Pile, under: Pile) -> int:
    """`costs.pile_cost`, from the cost of the pile below."""
    size, upper = length(pile.run), rank(head(pile.run))
    cost = costs.PAIR_IN_RUN * (size * (size - 1) // 2)
    cost += _work_cost(pile.hidden, pile.links, pile.breaks)
    if under.run == FLOOR:
        cost += costs.FACE_DOWN_CARD * pile.hidden
        if pile.hidden:
            cost += costs.KING_ON_FACE_DOWN if upper == KING else 0
        else:
            cost += costs.KING_ON_FLOOR if upper == KING else costs.OTHER_ON_FLOOR
    else:
        cost += under.cost - _work_cost(under.hidden, under.links, under.breaks)
        if fits(pile.run, under.run):
            cost += costs.OFF_SUIT_LINK
        else:
            cost += costs.BREAK + costs.BREAK_PER_UPPER_RANK * upper
            cost += costs.BREAK_PER_LOWER_RANK * rank(tail(under.run))
    return int(cost)


@compiled
def _work_cost(hidden: int, links: int, breaks: int) -> int:
    work = costs.WORK_PER_FACE_DOWN_CARD * hidden
    work += costs.WORK_PER_OFF_SUIT_LINK * links + costs.WORK_PER_BREAK * breaks
    return costs.ENDLESS_WORK * work // (work + costs.WORK_AT_HALF_COST)
