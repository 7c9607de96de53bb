"""The pool of piles.

A pile is a run lying on a shorter pile. A search makes each pile once and knows it by its number,
so a table is ten numbers, and all that is worked out about a pile serves every table that has it.
"""

from typing import Any

import numpy as np

from games.engine.cards import KING
from games.engine.hints import costs
from games.search.jit import compiled, struct
from games.search.runs import FLOOR, continues, head, length, make_run, rank, tail

# The first piles have nothing face up, and are numbered by their face-down cards. On top of a
# column, such a pile is a gap, or has just turned a card that the plan cannot know.
GAP = 0
MOST_FACE_DOWN = 5
MOST_PILES = 30_000

# A sequence is runs that fit one on another. A set of cards has a bit for each card's code.
PILE = struct(
    run=np.int16,
    below=np.int16,
    above=np.int16,  # the latest pile made on this one, or GAP
    beside=np.int16,  # the one made before it on the same pile
    hidden=np.int8,
    cards=np.int8,
    links=np.int8,  # runs that fit on another suit
    breaks=np.int8,  # runs on a card that they do not fit
    leader=np.int8,  # the rank that heads the top sequence
    is_summed=np.bool_,  # whether the search's `pile_sums` has it
    uses=np.int32,  # the steps that have left it
    cost=np.int32,  # as `costs.pile_cost` has it
    visible=np.int64,
    top=np.int64,  # the cards of the top sequence
    top_heads=np.int64,
    top_tails=np.int64,
    near=np.int64,  # the cards of the top two sequences
    near_heads=np.int64,
    near_tails=np.int64,
)
PILE_POOL = struct(count=np.int64, piles=(PILE, MOST_PILES))

PooledPile = Any
PilePool = Any

_run_cost, _digging_cost = compiled(costs.run_cost), compiled(costs.digging_cost)


@compiled
def is_bare(number: int) -> bool:
    return number <= MOST_FACE_DOWN


@compiled
def is_turning(number: int) -> bool:
    return GAP < number <= MOST_FACE_DOWN


@compiled
def count_runs(pool: PilePool, number: int) -> int:
    return int(pool.piles[number].links + pool.piles[number].breaks + (not is_bare(number)))


@compiled
def fits(run: int, below: int) -> bool:
    return rank(head(run)) + 1 == rank(tail(below))


@compiled
def clear(pool: PilePool) -> None:
    """Forget all but the bare piles."""
    pool.count = MOST_FACE_DOWN + 1
    for hidden in range(pool.count):
        pile = pool.piles[hidden]
        pile.hidden = pile.cards = hidden
        pile.above, pile.is_summed, pile.uses = GAP, False, 0
        if hidden:
            pile.cost = costs.TURNED_CARD + _digging_cost(hidden - 1, 0, 0)


@compiled
def lay(pool: PilePool, number: int, run: int) -> int:
    """The pile that is left when a run lands on this one, and any full run has gone."""
    pile = pool.piles[number]
    if not is_bare(number) and continues(run, pile.run):
        number, run = pile.below, make_run(head(pile.run), tail(run))
    return number if length(run) == KING else _find(pool, number, run)


@compiled
def _find(pool: PilePool, below: int, run: int) -> int:
    number = int(pool.piles[below].above)
    while number != GAP:
        if pool.piles[number].run == run:
            return number
        number = pool.piles[number].beside
    number, under = pool.count, pool.piles[below]
    pool.count += 1
    pile = pool.piles[number]
    pile.run, pile.below, pile.above, pile.beside = run, below, GAP, under.above
    under.above, pile.is_summed, pile.uses = number, False, 0
    _describe(pile, under)
    return int(number)


@compiled
def _describe(pile: PooledPile, under: PooledPile) -> None:
    run = pile.run
    is_link = fits(run, under.run)
    pile.hidden, pile.cards = under.hidden, under.cards + length(run)
    pile.links = under.links + is_link
    pile.breaks = under.breaks + (under.run != FLOOR and not is_link)
    pile.leader = under.leader if is_link else rank(head(run))

    pile.cost = _run_cost(length(run), rank(head(run)), rank(tail(under.run)), pile.hidden)
    pile.cost += _digging_cost(pile.hidden, pile.links, pile.breaks)
    if under.run != FLOOR:
        pile.cost += under.cost - _digging_cost(under.hidden, under.links, under.breaks)

    heads, tails = 1 << head(run), 1 << tail(run)
    cards = 2 * heads - tails
    pile.visible = cards | under.visible
    pile.top = cards | (under.top if is_link else 0)
    pile.top_heads = heads | (under.top_heads if is_link else 0)
    pile.top_tails = tails | (under.top_tails if is_link else 0)
    pile.near = cards | (under.near if is_link else under.top)
    pile.near_heads = heads | (under.near_heads if is_link else under.top_heads)
    pile.near_tails = tails | (under.near_tails if is_link else under.top_tails)
