"""The search for the best place to stop. It counts positions, never time.

The hint planner's costs say where to look next, and the network chooses among the stops found. A
plan may run on past a turned card, with that column blocked, but is played only up to it.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from games.coach.frontier import FRONTIER, MOST_STOPS, pop, push
from games.coach.network import SCALES, VALUE_BITS, WEIGHTS, value_of, weigh_game
from games.coach.piles import GAP, MOST_PILES, STORE, count_runs, is_turning
from games.coach.sight import SIGHT, set_out
from games.coach.steps import EVERY, FILLERS, LIKELY, MOST_STEPS, carry, list_steps, moves_to_carry
from games.coach.stops import NO_STOP, NOT_TURNED, STOP, Stop
from games.engine.cards import KING
from games.engine.hints import costs
from games.engine.rules import COLUMNS, RUNS_TO_WIN
from games.solver.jit import compiled, kernel
from games.solver.runs import decode_move

START = 0  # the stop of staying put
LAST_CHANCE = 4  # times the budget, and as much again, when giving up would end the game

_ROOM_TO_FINISH = 2 * MOST_STEPS  # for the steps from one more stop, and for filling gaps
_SLOTS = 2 * MOST_STOPS
_SCRAMBLE = 0x2545F4914F6CDD1D
_DEAR = 1 << 30
_UNSURE, _SURE = 1 << VALUE_BITS - 1, 5 << VALUE_BITS  # values of a half, and of five

# What the order of search adds to the hint planner's costs. A turned card is made dearer, since the
# search would otherwise spend itself on plans that run on past one.
_PER_GAP, _PER_TURNED_CARD, _PER_MOVE, _PER_WASTE = -90, 300, 12, 120

# The planner's costs compare like with like well, so each kind of stop has its own shortlist.
_WON, _IDLE, _LIVELY = range(3)
_KINDS = _LIVELY + 4 * 3


class Manner(NamedTuple):
    """How to choose a plan."""

    budget: int  # positions to look at
    margin: int  # how much dearer than the cheapest of its kind a stop may be, and still be weighed
    trust: int  # what a unit of the network's value is worth, in the hint planner's costs
    haste: int  # the cost of a wasted move, where the value is 1


MIND = np.dtype(
    [
        ("weights", WEIGHTS),
        ("scales", SCALES),
        ("store", STORE),
        ("frontier", FRONTIER),
        ("stops", STOP, MOST_STOPS),
        ("index", np.int32, _SLOTS),  # of the stops, by key
        ("mask", np.int64),  # a small search uses little of the index, which keeps it in cache
        ("count", np.int64),  # of the stops
        ("least", np.int32, _KINDS),  # the lowest score of each kind of stop
        ("chosen", np.int64),  # the best stop before its gaps were filled
        ("positions", np.int64),  # the stops of every search so far
        ("steps", np.int16, MOST_STEPS),
        ("takers", np.int16, KING + 2),
        ("lifted", np.int16, KING),
        ("sight", SIGHT),
    ],
    align=True,
)

Mind: TypeAlias = Any


@kernel
def search(mind: Mind, manner: Manner) -> int:
    """The stop to make for from `mind.sight`: a turned card, a deal, a win or a tidier table.

    With no stock, it is START if there is nothing left to try.
    """
    _begin(mind, manner)
    _explore(mind, LIKELY, manner.budget)
    if _is_all_idle(mind):
        _explore(mind, LIKELY, manner.budget * LAST_CHANCE)
    if _is_all_idle(mind):
        mind.frontier.size = 0
        for number in range(mind.count):
            push(mind.frontier, _promise(mind.stops[number]), number)
        _explore(mind, EVERY, mind.count + manner.budget * LAST_CHANCE)

    mind.chosen = best = _choose(mind, manner, START)
    while _must_fill_gap(mind, mind.stops[best]):
        first = mind.count
        _forget_scores(mind)
        _branch(mind, best, FILLERS)
        best = _choose(mind, manner, first)
    return best


@compiled
def _begin(mind: Mind, manner: Manner) -> None:
    start = mind.stops[START]
    set_out(mind.sight, mind.store, start.table)
    start.previous, start.removed, start.slot = NO_STOP, mind.sight.removed, -1
    start.step = start.moves = start.effort = start.waste = 0
    start.gaps = start.turned = start.cost = start.key = 0
    for column in range(COLUMNS):
        start.gaps += start.table[column] == GAP
        start.turned += is_turning(start.table[column])
        start.key += _key(start.table[column])
    start.spare = start.gaps if start.turned else NOT_TURNED

    weigh_game(mind.scales, mind.weights, mind.sight)
    mind.count = mind.frontier.size = 0
    mind.mask = _SLOTS - 1
    while mind.mask > 2 * (2 * LAST_CHANCE * manner.budget + _ROOM_TO_FINISH):
        mind.mask >>= 1
    _forget_scores(mind)
    _is_news(mind, start)
    _add(mind, start)


@compiled
def _forget_scores(mind: Mind) -> None:
    for kind in range(_KINDS):
        mind.least[kind] = _DEAR


@compiled
def _explore(mind: Mind, choice: int, budget: int) -> None:
    budget = min(budget, MOST_STOPS - _ROOM_TO_FINISH)
    while mind.frontier.size and mind.count < budget and mind.least[_WON] == _DEAR:
        if mind.store.count > MOST_PILES - 4 * _ROOM_TO_FINISH:
            return
        _branch(mind, pop(mind.frontier), choice)


@compiled
def _branch(mind: Mind, number: int, choice: int) -> None:
    """Add the stops that lie one step from this one."""
    origin = mind.stops[number]
    for i in range(list_steps(mind.store, origin, choice, mind.takers, mind.steps)):
        mind.stops[mind.count] = origin
        stop = mind.stops[mind.count]
        stop.previous, stop.step = number, mind.steps[i]
        _take_step(mind, stop)
        if choice == FILLERS or _is_news(mind, stop):
            _add(mind, stop)


@compiled
def _choose(mind: Mind, manner: Manner, first: int) -> int:
    """The best of the stops from `first` on."""
    # With nothing to gain, the cost alone decides. It must then fall, so play cannot circle.
    only = _WON if mind.least[_WON] < _DEAR else _IDLE if _is_all_idle(mind) else _LIVELY
    best, lowest = first, 1 << 62
    for number in range(first, mind.count):
        stop = mind.stops[number]
        kind = _kind(mind, stop)
        margin = manner.margin if kind >= _LIVELY else 0
        if min(kind, _LIVELY) == only and stop.score <= mind.least[kind] + margin:
            stop.value = value_of(stop, mind.scales, mind.weights, mind.store, mind.sight)
            score = _verdict(manner, stop)
            if score < lowest:
                best, lowest = number, score
    return best


@compiled
def _take_step(mind: Mind, stop: Stop) -> None:
    source, size, target = decode_move(stop.step)
    piles, giver, taker = mind.store.piles, stop.table[source], stop.table[target]
    rest, landed, runs = carry(mind.store, giver, size, taker, mind.lifted)
    stop.table[source], stop.table[target] = rest, landed
    stop.key += _key(rest) + _key(landed) - _key(giver) - _key(taker)
    stop.cost += piles[rest].cost + piles[landed].cost - piles[giver].cost - piles[taker].cost
    if piles[landed].cards < piles[taker].cards + size:
        stop.removed += 1
        stop.waste += 1  # Its going is no join.
        stop.cost += costs.FULL_RUN

    stop.gaps -= taker == GAP
    moves = moves_to_carry(runs, stop.gaps)
    stop.gaps += (rest == GAP) + (landed == GAP)
    stop.moves += moves
    stop.waste += moves + count_runs(mind.store, rest) + count_runs(mind.store, landed)
    stop.waste -= count_runs(mind.store, giver) + count_runs(mind.store, taker)
    stop.effort += moves * (costs.MOVE if stop.spare == NOT_TURNED else costs.MOVE_AFTER_TURN)
    stop.turned += is_turning(rest) + is_turning(landed)
    if stop.turned and stop.spare == NOT_TURNED:
        stop.spare = stop.gaps


@compiled
def _is_news(mind: Mind, stop: Stop) -> bool:
    """Whether no easier way to this stop is known. If so, it goes in the index."""
    slot = (stop.key + stop.spare) & mind.mask
    # The index is never cleared: a slot is in use if a stop of this search claims it.
    while mind.index[slot] < mind.count and mind.stops[mind.index[slot]].slot == slot:
        known = mind.stops[mind.index[slot]]
        if known.key == stop.key and known.spare == stop.spare:
            if known.effort <= stop.effort:
                return False
            break
        slot = (slot + 1) & mind.mask
    mind.index[slot], stop.slot = mind.count, slot
    return True


@compiled
def _add(mind: Mind, stop: Stop) -> None:
    if not mind.sight.stock:
        gap = costs.GAP_IN_ENDGAME
    else:
        gap = costs.GAP_AFTER_TURN if stop.turned else costs.GAP_TO_FILL
    stop.score = stop.cost + stop.effort + stop.gaps * gap
    stop.score += costs.ANY_CARD_TURNED if stop.turned else 0
    kind = _kind(mind, stop)
    mind.least[kind] = min(mind.least[kind], stop.score)
    push(mind.frontier, _promise(stop), mind.count)
    mind.count += 1
    mind.positions += 1


@compiled
def _promise(stop: Stop) -> int:
    """Lower is sooner looked into."""
    extra = stop.gaps * _PER_GAP + stop.turned * _PER_TURNED_CARD + stop.moves * _PER_MOVE
    return int(stop.cost + stop.effort + stop.waste * _PER_WASTE + extra)


@compiled
def _verdict(manner: Manner, stop: Stop) -> int:
    """Lower is better. The surer the win, the more its length counts, until only that does."""
    value = min(stop.value, _SURE)
    hurry = max(value, _UNSURE) ** 2 >> VALUE_BITS
    return int(
        stop.score + (manner.haste * hurry * stop.waste - manner.trust * value >> VALUE_BITS)
    )


@compiled
def _kind(mind: Mind, stop: Stop) -> int:
    if stop.removed == RUNS_TO_WIN:
        return _WON
    if not (mind.sight.stock or stop.turned):  # It brings no new card.
        return _IDLE
    return int(_LIVELY + min(stop.turned, 3) * 3 + min(stop.gaps, 2))


@compiled
def _is_all_idle(mind: Mind) -> bool:
    least = mind.least[_WON]
    for kind in range(_LIVELY, _KINDS):
        least = min(least, mind.least[kind])
    return bool(least == _DEAR)


@compiled
def _must_fill_gap(mind: Mind, stop: Stop) -> bool:
    cards = KING * (RUNS_TO_WIN - stop.removed) - mind.sight.stock
    return bool(mind.sight.stock and stop.spare == NOT_TURNED and stop.gaps and cards >= COLUMNS)


@compiled
def _key(pile: int) -> int:
    """A table's key is the sum of these, so the order of its columns makes no difference."""
    bits = (pile + 1) * _SCRAMBLE
    bits = (bits ^ bits >> 32) * _SCRAMBLE
    return bits ^ bits >> 29
