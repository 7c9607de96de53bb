"""Best-first search for the best node to stop at. It counts positions, never time.

The hint planner's costs say where to look next, and the network chooses among the nodes that they
rate nearly best: alone, it wanders among equal tables. A plan may run on past a turned card, with
that column blocked, but is played only up to it.
"""

from games.coach.evaluation import evaluate, sum_game
from games.coach.network import VALUE_BITS
from games.coach.nodes import MOST_NODES, NOT_TURNED, NOT_VALUED, ROOT, Node, node_of, pop, push
from games.coach.params import Order, SearchParams
from games.coach.piles import GAP, MOST_PILES, count_runs, is_turning
from games.coach.state import IDLE, KINDS, REVEALING, SLOTS, WON, SearchState, read_columns
from games.coach.steps import MOST_STEPS, carry, list_steps, moves_to_carry
from games.engine.cards import KING
from games.engine.hints import costs
from games.engine.rules import COLUMNS, RUNS_TO_WIN
from games.search.bits import bit_length, scramble
from games.search.jit import compiled, kernel
from games.search.moves import EVERY, FILLERS, LIKELY, decode_move

LAST_CHANCE = 4  # times the budget, and as much again, when giving up would end the game

_ROOM_TO_FINISH = 2 * MOST_STEPS  # for the steps from one more node, and for filling gaps
_MOST_BUDGET = MOST_NODES - _ROOM_TO_FINISH
_INFINITE = 1 << 30
_UNSURE, _SURE = 1 << VALUE_BITS - 1, 5 << VALUE_BITS  # values of a half, and of five
_GLANCE = 16  # A guided search stops at this part of its budget, if the win is sure by then.


@kernel
def search(state: SearchState, params: SearchParams) -> int:
    """The node to make for from `state.columns`: a turned card, a deal, a win or a tidier table.

    With no stock, it is ROOT if there is nothing left to try.
    """
    budget = min(params.budget * (1 if state.stock else params.endgame), _MOST_BUDGET)
    _begin(state, params, budget)
    if params.guided:
        _explore_guided(state, params, budget)
    else:
        _explore(state, params, LIKELY, budget)
    if _is_all_idle(state):
        _explore(state, params, LIKELY, budget * LAST_CHANCE)
    if _is_all_idle(state):
        state.frontier.size = 0
        for number in range(state.count):
            push(state.frontier, _priority(params.order, state.nodes[number]), number)
        _explore(state, params, EVERY, state.count + budget * LAST_CHANCE)

    state.chosen = best = _choose(state, params, ROOT)
    while _must_fill_gap(state, state.nodes[best]):
        first = state.count
        _forget_scores(state)
        _expand(state, params, best, FILLERS)
        best = _choose(state, params, first)
    return best


@compiled
def _begin(state: SearchState, params: SearchParams, budget: int) -> None:
    root = state.nodes[ROOT]
    read_columns(state, root.table)
    root.removed, root.slot = state.removed, -1
    root.step = root.moves = root.effort = root.waste = root.staleness = 0
    root.gaps = root.turned = root.cost = root.key = 0
    for column in range(COLUMNS):
        root.gaps += root.table[column] == GAP
        root.turned += is_turning(root.table[column])
        root.key += scramble(root.table[column])  # A sum, so that columns may be in any order.
    root.spare = root.gaps if root.turned else NOT_TURNED

    sum_game(state)
    state.count = state.frontier.size = 0
    state.is_guided = False
    state.mask = SLOTS - 1
    while state.mask > 2 * (2 * LAST_CHANCE * budget + _ROOM_TO_FINISH):
        state.mask >>= 1
    _forget_scores(state)
    _is_new(state, root)
    _add(state, params, root)


@compiled
def _forget_scores(state: SearchState) -> None:
    for kind in range(KINDS):
        state.least[kind] = _INFINITE


@compiled
def _explore_guided(state: SearchState, params: SearchParams, budget: int) -> None:
    """The costs find the long plans, and then the network improves on those that it likes."""
    _explore(state, params, LIKELY, budget // _GLANCE)
    if not _is_all_idle(state) and state.nodes[_choose(state, params, ROOT)].value >= _SURE:
        return
    _explore(state, params, LIKELY, budget * (100 - params.guided) // 100)
    if not _is_all_idle(state):
        waiting, state.frontier.size = state.frontier.size, 0
        state.is_guided = True
        for place in range(waiting):  # The new heap grows over the part that has been read.
            _queue(state, params, node_of(state.frontier.heap[place]))
        _explore(state, params, LIKELY, budget)


@compiled
def _explore(state: SearchState, params: SearchParams, choice: int, budget: int) -> None:
    budget = min(budget, _MOST_BUDGET)
    while state.frontier.size and state.count < budget and state.least[WON] == _INFINITE:
        if state.pool.count > MOST_PILES - 4 * _ROOM_TO_FINISH:
            return
        _expand(state, params, pop(state.frontier), choice)


@compiled
def _expand(state: SearchState, params: SearchParams, number: int, choice: int) -> None:
    """Add the nodes that lie one step from this one."""
    parent = state.nodes[number]
    for i in range(list_steps(state.pool, parent, choice, state.takers, state.steps)):
        state.nodes[state.count] = parent
        node = state.nodes[state.count]
        node.parent, node.step = number, state.steps[i]
        _take_step(state, node)
        if choice == FILLERS or _is_new(state, node):
            _note_staleness(state, node)
            _add(state, params, node)


@compiled
def _choose(state: SearchState, params: SearchParams, first: int) -> int:
    """The best of the nodes from `first` on."""
    # With nothing to gain, the cost alone decides. It must then fall, so play cannot circle.
    only = WON if state.least[WON] < _INFINITE else IDLE if _is_all_idle(state) else REVEALING
    best, lowest = first, 1 << 62
    for number in range(first, state.count):
        node = state.nodes[number]
        kind = _kind(state, node)
        margin = params.margin if kind >= REVEALING else 0
        if min(kind, REVEALING) == only and node.score <= state.least[kind] + margin:
            score = _final_cost(state, params, node)
            if score < lowest:
                best, lowest = number, score
    return best


@compiled
def _take_step(state: SearchState, node: Node) -> None:
    source, size, target = decode_move(node.step)
    piles, giver, taker = state.pool.piles, node.table[source], node.table[target]
    rest, landed, runs = carry(state.pool, giver, size, taker, state.lifted)
    node.table[source], node.table[target] = rest, landed
    node.key += scramble(rest) + scramble(landed) - scramble(giver) - scramble(taker)
    node.cost += piles[rest].cost + piles[landed].cost - piles[giver].cost - piles[taker].cost
    if piles[landed].cards < piles[taker].cards + size:
        node.removed += 1
        node.waste += 1  # Its going is no join.
        node.cost += costs.FULL_RUN

    node.gaps -= taker == GAP
    moves = moves_to_carry(runs, node.gaps)
    node.gaps += (rest == GAP) + (landed == GAP)
    node.moves += moves
    node.waste += moves + count_runs(state.pool, rest) + count_runs(state.pool, landed)
    node.waste -= count_runs(state.pool, giver) + count_runs(state.pool, taker)
    node.effort += moves * (costs.MOVE if node.spare == NOT_TURNED else costs.MOVE_AFTER_TURN)
    node.turned += is_turning(rest) + is_turning(landed)
    if node.turned and node.spare == NOT_TURNED:
        node.spare = node.gaps


@compiled
def _note_staleness(state: SearchState, node: Node) -> None:
    """Most nodes only mix the same few moves in a new way. A rare pile is where a new idea lies."""
    source, _, target = decode_move(node.step)
    rest, landed = state.pool.piles[node.table[source]], state.pool.piles[node.table[target]]
    rest.uses += 1
    landed.uses += 1
    node.staleness = bit_length(min(rest.uses, landed.uses) ** 2)


@compiled
def _is_new(state: SearchState, node: Node) -> bool:
    """Whether no easier way to this node is known. If so, it goes in the index."""
    slot = (node.key + node.spare) & state.mask
    # The index is never cleared: a slot is in use if a node of this search claims it.
    while state.index[slot] < state.count and state.nodes[state.index[slot]].slot == slot:
        known = state.nodes[state.index[slot]]
        if known.key == node.key and known.spare == node.spare:
            if known.effort <= node.effort:
                return False
            break
        slot = (slot + 1) & state.mask
    state.index[slot], node.slot = state.count, slot
    return True


@compiled
def _add(state: SearchState, params: SearchParams, node: Node) -> None:
    if not state.stock:
        gap = costs.GAP_IN_ENDGAME
    else:
        gap = costs.GAP_AFTER_TURN if node.turned else costs.GAP_TO_FILL
    node.score = node.cost + node.effort + node.gaps * gap
    node.score += costs.ANY_CARD_TURNED if node.turned else 0
    kind = _kind(state, node)
    state.least[kind] = min(state.least[kind], node.score)
    node.value = NOT_VALUED
    _queue(state, params, state.count)
    state.count += 1
    state.positions += 1


@compiled
def _queue(state: SearchState, params: SearchParams, number: int) -> None:
    node = state.nodes[number]
    if state.is_guided:
        cost = _final_cost(state, params, node) + node.staleness * params.order.guided_staleness
    else:
        cost = _priority(params.order, node)
    push(state.frontier, cost, number)


@compiled
def _priority(order: Order, node: Node) -> int:
    """Lower is sooner looked into."""
    extra = node.gaps * order.gap + node.moves * order.move + node.waste * order.waste
    extra += node.turned * order.turned_card + (node.turned > 0) * order.first_turned_card
    extra += node.removed * order.full_run + node.staleness * order.staleness
    return int(node.cost + node.effort + extra)


@compiled
def _final_cost(state: SearchState, params: SearchParams, node: Node) -> int:
    """Lower is better. The surer the win, the more its length counts, until only that does."""
    if node.value == NOT_VALUED:
        node.value = evaluate(state, node)
    value = min(node.value, _SURE)
    hurry = max(value, _UNSURE) ** 2 >> VALUE_BITS
    extra = params.waste_cost * hurry * node.waste - params.value_weight * value
    return int(node.score + (extra >> VALUE_BITS))


@compiled
def _kind(state: SearchState, node: Node) -> int:
    if node.removed == RUNS_TO_WIN:
        return WON
    if not (state.stock or node.turned):  # It brings no new card.
        return IDLE
    return int(REVEALING + min(node.turned, 3) * 3 + min(node.gaps, 2))


@compiled
def _is_all_idle(state: SearchState) -> bool:
    least = state.least[WON]
    for kind in range(REVEALING, KINDS):
        least = min(least, state.least[kind])
    return bool(least == _INFINITE)


@compiled
def _must_fill_gap(state: SearchState, node: Node) -> bool:
    cards = KING * (RUNS_TO_WIN - node.removed) - state.stock
    return bool(state.stock and node.spare == NOT_TURNED and node.gaps and cards >= COLUMNS)
