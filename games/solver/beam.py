"""The beam search, which finds wins and proves nothing when it fails.

A stage is the play between two deals. It grows layer by layer: each board offers its moves, and
the cheapest offers become the next layer. The best boards to deal on, from any layer, start the
next stage, so boards with different stocks never compete.
"""

from games.engine.cards import KING
from games.solver.beam_state import NO_LIMIT, OFFERS_PER_WIDTH, Beam, Status
from games.solver.board import Board, can_deal, deal, is_won, move, top
from games.solver.jit import compiled, kernel
from games.solver.keys import key_after
from games.solver.moves import GAP_FILLERS, list_moves
from games.solver.ranking import keep_cheapest, order_by_cost
from games.solver.runs import DEAL, decode_move, head, tail
from games.solver.scoring import appraise, change_by_deal, change_by_move, ends_of, mobility

ACTION_BITS = 10  # of an entry in `seen`; the rest is the key's
MAX_ACTIONS = (1 << ACTION_BITS) - 1
ENDGAME_PATIENCE = 8  # times the usual, since no deal is left to turn to


@kernel
def advance(beam: Beam, quota: int) -> bool:
    """Expand whole layers until about `quota` boards are done. Returns whether more remain."""
    status = beam.status[0]
    if status.layers == 0:
        appraise(beam.layers[0, 0], beam.stock, beam.prices[0])
    while quota > 0:
        if status.boards == 0 or status.steps + 2 * status.width > len(beam.trail):
            return False
        quota -= status.boards
        _expand_layer(beam, status)
        _take_offers(beam, status)
        if status.boards == 0:
            _start_stage(beam, status)
    return True


@compiled
def _expand_layer(beam: Beam, status: Status) -> None:
    layer, prices = beam.layers[status.layers & 1], beam.prices[0]
    status.offers, status.offer_cutoff = 0, NO_LIMIT
    choice = status.choice
    if layer[0].deals == 0:
        if status.stale > ENDGAME_PATIENCE * status.patience:
            return
    elif status.stale > status.patience:
        choice = GAP_FILLERS

    for parent in range(status.boards):
        board = layer[parent]
        ends = ends_of(board)
        base = board.cost - mobility(ends.heads, ends.tails, prices)
        if can_deal(board):
            _offer_deal(beam, status, board, base + change_by_deal(board, beam.stock, prices))
        for i in range(list_moves(board, beam.stock, choice, beam.takers, beam.codes)):
            code = int(beam.codes[i]) + 0
            completes = _completes_run(board, code)
            if completes:
                beam.spare[0] = board
                after = beam.spare[0]
                move(after, code)
                appraise(after, beam.stock, prices)
                loose, cost = after.loose, after.cost + prices.action
            else:
                loose, cost = change_by_move(board, code, ends, beam.stock, prices)
                loose, cost = board.loose + loose, base + cost
            fewest_actions = board.actions + 1 + loose + board.deals
            if cost < status.offer_cutoff and fewest_actions < status.limit:
                offer = beam.offers[status.offers]
                offer.parent, offer.action, offer.cost, offer.loose = parent, code, cost, loose
                offer.key = beam.spare[0].key if completes else key_after(board, code)
                _count_offer(beam, status)


@compiled
def _completes_run(board: Board, code: int) -> bool:
    source, _, target = decode_move(code)
    below = top(board, target)
    return head(below) - tail(top(board, source)) == KING - 1


@compiled
def _count_offer(beam: Beam, status: Status) -> None:
    status.offers += 1
    keep = OFFERS_PER_WIDTH * status.width
    if status.offers == 2 * keep:
        status.offer_cutoff = keep_cheapest(beam.offers, 2 * keep, keep, beam.tally, beam.order)
        status.offers = keep


@compiled
def _offer_deal(beam: Beam, status: Status, board: Board, cost: int) -> None:
    if cost < status.ready_cutoff:
        beam.ready[status.ready] = board
        beam.ready[status.ready].cost = cost
        status.ready += 1
        if status.ready >= 2 * status.width:
            _trim_ready(beam, status)


@compiled
def _trim_ready(beam: Beam, status: Status) -> None:
    keep = status.width
    status.ready_cutoff = keep_cheapest(beam.ready, status.ready, keep, beam.tally, beam.order)
    status.ready = keep


@compiled
def _take_offers(beam: Beam, status: Status) -> None:
    """Make the cheapest moves that lead somewhere new: they are the next layer."""
    parents, layer = beam.layers[status.layers & 1], beam.layers[~status.layers & 1]
    status.layers += 1
    status.boards = 0
    order_by_cost(beam.offers, status.offers, beam.tally, beam.order)
    for place in range(status.offers):
        offer = beam.offers[beam.order[place]]
        if not _is_new(beam, offer.key, parents[offer.parent].actions + 1):
            continue
        layer[status.boards] = parents[offer.parent]
        board = layer[status.boards]
        board.key, board.cost, board.loose = offer.key, offer.cost, offer.loose
        move(board, offer.action + 0)
        _record_step(beam, status, board, offer.action + 0)
        status.boards += 1
        if status.boards == status.width:
            break

    status.stale += 1
    if status.boards and layer[0].cost < status.record:
        status.record, status.stale = layer[0].cost, 0


@compiled
def _start_stage(beam: Beam, status: Status) -> None:
    if status.ready > status.width:
        _trim_ready(beam, status)
    layer = beam.layers[status.layers & 1]
    for i in range(status.ready):
        layer[i] = beam.ready[i]
        deal(layer[i], beam.stock)
        _record_step(beam, status, layer[i], DEAL + 0 * i)
        appraise(layer[i], beam.stock, beam.prices[0])
    status.boards, status.ready, status.stale = status.ready, 0, 0
    status.record = status.ready_cutoff = NO_LIMIT


@compiled
def _is_new(beam: Beam, key: int, actions: int) -> bool:
    """Whether no recent board had this key after as few actions. Notes it if so."""
    slot = key & (len(beam.seen) - 1)
    entry = key & ~MAX_ACTIONS | actions
    if 0 <= entry - beam.seen[slot] <= actions:
        return False
    beam.seen[slot] = entry
    return True


@compiled
def _record_step(beam: Beam, status: Status, board: Board, action: int) -> None:
    step = beam.trail[status.steps]
    step.previous, step.action = board.step, action
    board.step = status.steps
    board.actions += 1
    status.steps += 1
    if is_won(board) and board.actions < status.limit:
        status.win, status.limit = board.step, board.actions
