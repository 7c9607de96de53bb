"""What a grid costs: an estimate of the actions in a win through it. Lower is better.

The actions so far and one for each loose run are certain. The rest will be wasted on digging, and
is guessed from the mess: the breaks in the columns, less the prospects of mending them. The
guess grows faster than the mess, so a tidy table takes risks and a crowded one tidies up.
"""

from typing import NamedTuple

from games.engine.rules import COLUMNS
from games.search.bits import count_bits
from games.search.jit import compiled
from games.search.moves import decode_move
from games.search.runs import FLOOR, continues, head, length, split, tail
from games.solver.grid import NO_CARD, Grid, Stock, depth, is_loose, key_of, run_at, top, under_top
from games.solver.prices import ACTION, MESS_FLOOR, MESS_RANGE, Prices


class TopRuns(NamedTuple):
    """What pricing any action needs to know about them."""

    heads: int  # one bit per card
    tails: int
    twin_heads: int  # cards that head more than one
    twin_tails: int
    promises: int  # how many cards of the next stock row would join one


class Price(NamedTuple):
    loose: int
    mess: int
    cost: int


@compiled
def evaluate(grid: Grid, stock: Stock, prices: Prices) -> None:
    """Work out the grid's loose runs, mess, cost and key from scratch."""
    loose = mess = below = 0
    for i in range(grid.starts[COLUMNS]):
        run = run_at(grid, i)
        if run != FLOOR:
            mess += prices.lying[tail(below), head(run)]
            loose += is_loose(run)
        below = run
    for column in range(COLUMNS):
        mess += prices.depth[depth(grid, column)]
    tops = top_runs(grid, stock)
    waste = _waste(mess + _mobility(tops.heads, tops.tails, prices), grid.deals, prices)
    grid.loose, grid.mess, grid.key = loose, mess, key_of(grid)
    grid.cost = ACTION * (grid.actions + loose) + tops.promises * prices.promise + waste


@compiled
def top_runs(grid: Grid, stock: Stock) -> TopRuns:
    heads = tails = twin_heads = twin_tails = promises = 0
    for column in range(COLUMNS):
        run = top(grid, column)
        twin_heads |= heads & 1 << head(run)
        twin_tails |= tails & 1 << tail(run)
        heads |= 1 << head(run)
        tails |= 1 << tail(run)
        promises += tail(run) == stock[grid.deals, column] + 1
    return TopRuns(heads, tails, twin_heads, twin_tails, promises)


@compiled
def price_move(grid: Grid, code: int, tops: TopRuns, stock: Stock, prices: Prices) -> Price:
    """The grid after a move that completes no run, priced without making the move."""
    source, size, target = decode_move(code)
    run, below = top(grid, source), top(grid, target)
    bared, carried = split(run, size)
    loose, mess, heads = grid.loose, grid.mess, tops.heads

    if size < length(run):
        loose += 1
    else:
        bared, level = under_top(grid, source), depth(grid, source)
        mess += prices.depth[level - 1] - prices.depth[level]
        mess -= prices.lying[tail(bared), head(run)]

    if continues(carried, below):
        loose -= 1
        if size == length(run):
            heads = _without(heads, tops.twin_heads, head(run))
    else:
        level = depth(grid, target)
        mess += prices.depth[level + 1] - prices.depth[level]
        mess += prices.lying[tail(below), head(carried)]
        heads = _without(heads, tops.twin_heads, head(below)) | 1 << head(carried)

    for_source, for_target = stock[grid.deals, source] + 1, stock[grid.deals, target] + 1
    promises = tops.promises + (tail(bared) == for_source) - (tail(run) == for_source)
    promises += (tail(run) == for_target) - (tail(below) == for_target)

    tails = _without(tops.tails, tops.twin_tails, tail(below)) | 1 << tail(bared)
    mobility = _mobility(heads | 1 << head(bared), tails, prices)
    waste = _waste(mess + mobility, grid.deals, prices)
    cost = ACTION * (grid.actions + 1 + loose) + promises * prices.promise + waste
    return Price(loose, mess, cost)


@compiled
def price_deal(grid: Grid, stock: Stock, prices: Prices) -> int:
    """A cost by which to rank the grids that the same row could be dealt on."""
    certain, mess = grid.actions + grid.loose, grid.mess
    for column in range(COLUMNS):
        below, card = tail(top(grid, column)), stock[grid.deals, column]
        level, joins = depth(grid, column), below == card + 1
        certain -= joins
        mess += prices.landing[below, card]
        mess += prices.depth[level + (card != NO_CARD and not joins)] - prices.depth[level]
    return int(ACTION * certain + _waste(mess, grid.deals - 1, prices))


@compiled
def _waste(mess: int, deals: int, prices: Prices) -> int:
    return int(prices.waste[deals, min(max(mess - MESS_FLOOR, 0), MESS_RANGE - 1)])


@compiled
def _mobility(heads: int, tails: int, prices: Prices) -> int:
    return int(prices.join * count_bits(heads & tails >> 1 & ~(1 << FLOOR)))


@compiled
def _without(cards: int, twins: int, card: int) -> int:
    return cards & ~(1 << card) | twins
