"""What a board costs: its breaks, the actions spent, less its prospects. Lower is better."""

from typing import NamedTuple

from games.engine.cards import KING
from games.engine.rules import COLUMNS
from games.solver.board import Board, Stock, depth, is_loose, run_at, top, under_top
from games.solver.jit import compiled
from games.solver.keys import key_of
from games.solver.prices import Prices
from games.solver.runs import (
    FLOOR,
    SUIT_STEP,
    continues,
    count_bits,
    decode_move,
    head,
    length,
    make_run,
    tail,
)

_RANK_BITS = (1 << KING + 1) - 2


class Ends(NamedTuple):
    """The cards at either end of the top runs, one bit per card."""

    heads: int
    tails: int
    twin_heads: int  # those that head more than one
    twin_tails: int


@compiled
def appraise(board: Board, stock: Stock, prices: Prices) -> None:
    """Work out the board's cost, key and loose runs from scratch."""
    ends = ends_of(board)
    cost = board.actions * prices.action + mobility(ends.heads, ends.tails, prices)
    board.loose = 0
    for column in range(COLUMNS):
        for i in range(board.starts[column] + 1, board.starts[column + 1]):
            run = run_at(board, i)
            cost += prices.lying[tail(run_at(board, i - 1)), head(run)]
            board.loose += is_loose(run)
        cost += prices.depth[depth(board, column)]
        cost += prices.looming[tail(top(board, column)), stock[board.deals, column]]
    board.cost = cost
    board.key = key_of(board)


@compiled
def ends_of(board: Board) -> Ends:
    heads = tails = twin_heads = twin_tails = 0
    for column in range(COLUMNS):
        run = top(board, column)
        twin_heads |= heads & 1 << head(run)
        twin_tails |= tails & 1 << tail(run)
        heads |= 1 << head(run)
        tails |= 1 << tail(run)
    return Ends(heads, tails, twin_heads, twin_tails)


@compiled
def mobility(heads: int, tails: int, prices: Prices) -> int:
    """The reward for the moves on offer."""
    joins = count_bits(heads & tails >> 1 & ~(1 << FLOOR))
    fits = count_bits(_ranks(heads) & _ranks(tails) >> 1)
    return int(joins * prices.join + fits * prices.fit)


@compiled
def change_by_move(
    board: Board, code: int, ends: Ends, stock: Stock, prices: Prices
) -> tuple[int, int]:
    """What a move that completes no run adds to the loose runs, and to the cost.

    The cost includes the new board's mobility. The caller takes off the old one's.
    """
    source, size, target = decode_move(code)
    run, below = top(board, source), top(board, target)
    carried = make_run(tail(run) + size - 1, tail(run))
    cost, loose, heads = prices.action, 0, ends.heads

    if size < length(run):
        bared = make_run(head(run), tail(run) + size)
        loose += 1
    else:
        bared, level = under_top(board, source), depth(board, source)
        cost += prices.depth[level - 1] - prices.depth[level]
        cost -= prices.lying[tail(bared), head(run)]

    if continues(carried, below):
        loose -= 1
        if size == length(run):
            heads = _without(heads, ends.twin_heads, head(run))
    else:
        level = depth(board, target)
        cost += prices.depth[level + 1] - prices.depth[level]
        cost += prices.lying[tail(below), head(carried)]
        heads = _without(heads, ends.twin_heads, head(below)) | 1 << head(carried)

    for_source, for_target = stock[board.deals, source], stock[board.deals, target]
    cost += prices.looming[tail(bared), for_source] - prices.looming[tail(run), for_source]
    cost += prices.looming[tail(run), for_target] - prices.looming[tail(below), for_target]
    tails = _without(ends.tails, ends.twin_tails, tail(below)) | 1 << tail(bared)
    return loose, cost + mobility(heads | 1 << head(bared), tails, prices)


@compiled
def change_by_deal(board: Board, stock: Stock, prices: Prices) -> int:
    """What the next deal adds to the cost, leaving out the prospects that follow it."""
    cost = 0
    for column in range(COLUMNS):
        below, card = tail(top(board, column)), stock[board.deals, column]
        level = depth(board, column)
        cost += prices.landing[below, card] - prices.looming[below, card]
        cost += prices.depth[level + (card != FLOOR and below != card + 1)] - prices.depth[level]
    return cost


@compiled
def _ranks(cards: int) -> int:
    cards |= cards >> 2 * SUIT_STEP
    return (cards | cards >> SUIT_STEP) & _RANK_BITS


@compiled
def _without(cards: int, twins: int, card: int) -> int:
    return cards & ~(1 << card) | twins
