"""The beam search, which finds wins and proves nothing when it fails.

A stage is the play between two deals. It grows layer by layer: each grid offers its moves, and
the cheapest offers become the next layer. The best grids to deal on, from any layer, enter the
next stage. So a grid competes only with others that have the same stock and as many actions.
"""

from games.engine.cards import KING
from games.engine.table import Table
from games.search.jit import Array, compiled, kernel
from games.search.moves import DEAL, FILLERS, decode_move
from games.search.runs import head, tail
from games.solver.beam_state import (
    NO_LIMIT,
    OFFERS_PER_WIDTH,
    BeamConfig,
    BeamState,
    BeamStatus,
    new_beam,
)
from games.solver.budget import QUOTA, Budget
from games.solver.grid import Grid, can_deal, deal, is_won, key_after, move, top
from games.solver.moves import list_moves
from games.solver.ranking import keep_cheapest, order_by_cost
from games.solver.result import START, Line, line_to
from games.solver.scoring import evaluate, price_deal, price_move, top_runs

ENDGAME_PATIENCE = 8  # times the usual, since no deal is left to turn to


def run_beam(table: Table, config: BeamConfig, budget: Budget) -> Line:
    """A winning line, or an empty one."""
    beam = new_beam(table, config)
    while budget.allows_more() and advance(beam, QUOTA):
        pass
    return line_to(beam.trail, beam.status["win"].item())


@kernel
def advance(beam: BeamState, quota: int) -> bool:
    """Expand whole layers until about `quota` grids are done. Returns whether more remain."""
    status = beam.status[0]
    if status.layers == 0:
        evaluate(beam.layers[0, 0], beam.stock, beam.prices[0])
    while quota > 0:
        out_of_room = status.steps + 2 * status.width > len(beam.trail)
        if status.grids == 0 or status.win != START or out_of_room:
            return False
        quota -= status.grids
        _offer_deals(beam, status)
        _offer_moves(beam, status)
        _take_offers(beam, status)
        if status.grids == 0 and status.waiting == 0:
            _end_stage(beam, status)
        _deal_to_waiting(beam, status)
    return True


@compiled
def _offer_deals(beam: BeamState, status: BeamStatus) -> None:
    """Add the layer's best grids to those that are ready for the next deal."""
    for i in range(status.grids):
        grid = beam.layers[status.layers & 1, i]
        if not can_deal(grid):
            continue
        cost = price_deal(grid, beam.stock, beam.prices[0])
        if cost < status.ready_cutoff:
            beam.ready[status.ready] = grid
            beam.ready[status.ready].cost = cost
            status.ready += 1
        if status.ready == 2 * status.width:
            status.ready_cutoff = keep_cheapest(beam.ready, status.ready, status.width, beam.sorter)
            status.ready = status.width


@compiled
def _offer_moves(beam: BeamState, status: BeamStatus) -> None:
    """Price the layer's moves. Once they stop improving, head for the next deal or give up."""
    layer, prices, spare = beam.layers[status.layers & 1], beam.prices[0], beam.spare[0]
    status.offers, cutoff, keep = 0, NO_LIMIT, OFFERS_PER_WIDTH * status.width
    if status.stale > ENDGAME_PATIENCE * status.patience and layer[0].deals == 0:
        return
    choice = FILLERS if status.stale > status.patience and layer[0].deals else status.choice

    for parent in range(status.grids):
        grid = layer[parent]
        tops = top_runs(grid, beam.stock)
        for i in range(list_moves(grid, beam.stock, choice, beam.takers, beam.codes)):
            code = beam.codes[i]
            completes = _completes_run(grid, code)
            if completes:
                beam.spare[0] = grid
                move(spare, code)
                spare.actions += 1
                evaluate(spare, beam.stock, prices)
                loose, mess, cost = spare.loose, spare.mess, spare.cost
            else:
                loose, mess, cost = price_move(grid, code, tops, beam.stock, prices)
            if cost < cutoff and grid.actions + 1 + loose + grid.deals < status.limit:
                offer = beam.offers[status.offers]
                offer.parent, offer.action = parent, code
                offer.loose, offer.mess, offer.cost = loose, mess, cost
                offer.key = spare.key if completes else key_after(grid, code)
                status.offers += 1
        if status.offers >= 2 * keep:
            cutoff = keep_cheapest(beam.offers, status.offers, keep, beam.sorter)
            status.offers = keep


@compiled
def _completes_run(grid: Grid, code: int) -> bool:
    """Whether the move joins an ace to the run of a king. It may err toward yes."""
    source, _, target = decode_move(code)
    return head(top(grid, target)) - tail(top(grid, source)) == KING - 1


@compiled
def _take_offers(beam: BeamState, status: BeamStatus) -> None:
    """Make the cheapest moves that lead somewhere new: they are the next layer."""
    parents, layer = beam.layers[status.layers & 1], beam.layers[~status.layers & 1]
    status.layers += 1
    status.grids = 0
    order_by_cost(beam.offers, status.offers, beam.sorter)
    for place in range(status.offers):
        offer = beam.offers[beam.sorter.order[place]]
        slot = offer.key & (len(beam.seen) - 1)
        if beam.seen[slot] == offer.key:
            continue
        beam.seen[slot] = offer.key
        layer[status.grids] = parents[offer.parent]
        grid = layer[status.grids]
        grid.loose, grid.mess, grid.cost = offer.loose, offer.mess, offer.cost
        grid.key = offer.key
        move(grid, offer.action)
        _admit(grid, offer.action, status, beam.trail)
        if status.grids == status.width:
            break

    status.stale = 0 if status.waiting else status.stale + 1
    if status.grids and layer[0].cost < status.record:
        status.record, status.stale = layer[0].cost, 0


@compiled
def _end_stage(beam: BeamState, status: BeamStatus) -> None:
    """Queue the best of the ready grids for the deal, in order of their actions."""
    status.waiting = min(status.ready, status.width)
    order_by_cost(beam.ready, status.ready, beam.sorter)
    for place in range(status.ready):
        grid = beam.ready[beam.sorter.order[place]]
        grid.cost = -grid.actions if place < status.waiting else 1  # The rest sort last.
    order_by_cost(beam.ready, status.ready, beam.sorter)
    for place in range(status.waiting):
        beam.waiting[place] = beam.ready[beam.sorter.order[place]]
    status.ready, status.stale = 0, 0
    status.record = status.ready_cutoff = NO_LIMIT


@compiled
def _deal_to_waiting(beam: BeamState, status: BeamStatus) -> None:
    """Add to the layer the grids that a deal brings level with it."""
    layer = beam.layers[status.layers & 1]
    while status.waiting:
        if status.grids and beam.waiting[status.waiting - 1].actions >= layer[0].actions:
            return
        status.waiting -= 1
        layer[status.grids] = beam.waiting[status.waiting]
        grid = layer[status.grids]
        deal(grid, beam.stock)
        _admit(grid, DEAL, status, beam.trail)
        evaluate(grid, beam.stock, beam.prices[0])


@compiled
def _admit(grid: Grid, action: int, status: BeamStatus, trail: Array) -> None:
    """Count the grid that `action` has just made as part of the layer."""
    step = trail[status.steps]
    step.previous, step.action = grid.step, action
    grid.step = status.steps
    grid.actions += 1
    status.steps += 1
    status.grids += 1
    if is_won(grid) and grid.actions < status.limit:
        status.win, status.limit = grid.step, grid.actions
