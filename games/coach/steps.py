"""The steps that a search tries. With gaps to park runs in, one step carries a whole sequence."""

from collections.abc import Iterator
from functools import cache
from math import inf

from games.coach.nodes import Node
from games.coach.piles import GAP, PilePool, is_bare, lay
from games.engine import Move
from games.engine.cards import KING
from games.engine.rules import COLUMNS
from games.engine.visible import Piles, run_length
from games.search.bits import lowest_bit
from games.search.jit import Array, compiled
from games.search.moves import FILLERS, LIKELY, decode_move, encode_move
from games.search.runs import head, length, rank, split, tail

MOST_STEPS = COLUMNS * KING * COLUMNS


@compiled
def list_steps(pool: PilePool, node: Node, choice: int, takers: Array, steps: Array) -> int:
    """Write the chosen steps to `steps`, and return how many there are.

    A likely split is one that makes a longer run. Only a top run is ever split otherwise.
    """
    gap, ends = _find_takers(pool, node, takers)
    _, last_size, last_target = decode_move(node.step if choice != FILLERS else 0)
    count, reach = 0, 1 << node.gaps
    for source in range(COLUMNS):
        number, size, runs = node.table[source], 0, 1
        while not is_bare(number) and runs <= reach:
            pile = pool.piles[number]
            high, low = head(pile.run), tail(pile.run)
            splits_freely = choice != LIKELY and runs == 1
            lower_cards = (1 << high) - (1 << low)
            leaders = 1 << high | (lower_cards if splits_freely else lower_cards & ends >> 1)
            while leaders:
                card = lowest_bit(leaders)
                leaders &= leaders - 1
                targets = 0 if choice == FILLERS else takers[rank(card) + 1]
                if card != high and not splits_freely:
                    targets = _lengthening(pool, node, targets, card, high)
                elif 2 * runs <= reach and (card != high or pile.below != GAP):
                    targets |= gap
                carried = size + card - low + 1
                if carried == last_size and source == last_target:
                    continue  # They could have gone there at once.
                while targets:
                    steps[count] = encode_move(source, carried, lowest_bit(targets))
                    count += 1
                    targets &= targets - 1
            if rank(high) == pile.leader:
                break
            number, size, runs = pile.below, size + high - low + 1, runs + 1
    return count


@compiled
def carry(
    pool: PilePool, source: int, size: int, target: int, lifted: Array
) -> tuple[int, int, int]:
    """The two piles after a step, and how many runs it carries."""
    runs = 0
    while size:
        run = pool.piles[source].run
        source, part = pool.piles[source].below, min(size, length(run))
        rest, lifted[runs] = split(run, part)
        if part < length(run):
            source = lay(pool, source, rest)
        size, runs = size - part, runs + 1
    for i in range(runs - 1, -1, -1):
        target = lay(pool, target, lifted[i])
    return source, target, runs


@compiled
def moves_to_carry(runs: int, gaps: int) -> int:
    """Each run but the last is parked once, and about twice if the gaps are too few for that."""
    return 2 * runs - 1 + 2 * max(runs - gaps - 1, 0)


@compiled
def _find_takers(pool: PilePool, node: Node, takers: Array) -> tuple[int, int]:
    """Note which columns end in each rank, one bit per column.

    Returns one gap, which stands for them all, and the set of cards that end a column.
    """
    for i in range(KING + 2):
        takers[i] = 0
    gaps = ends = 0
    for column in range(COLUMNS):
        card = tail(pool.piles[node.table[column]].run)
        takers[rank(card)] |= 1 << column
        gaps |= (node.table[column] == GAP) << column
        ends |= 1 << card
    return gaps & -gaps, ends


@compiled
def _lengthening(pool: PilePool, node: Node, targets: int, card: int, leaving: int) -> int:
    """The targets that would put `card` in a run with a higher head than the one it is leaving."""
    chosen = 0
    while targets:
        column = lowest_bit(targets)
        run = pool.piles[node.table[column]].run
        chosen |= (tail(run) == card + 1 and head(run) > leaving) << column
        targets &= targets - 1
    return chosen


def moves_for(step: Move, piles: Piles) -> Iterator[Move]:
    """A step as single moves: the Tower of Hanoi, with gaps for pegs."""
    cards, runs = piles[step.source][-step.size :], []
    while cards:
        runs.append(run_length(cards))
        cards = cards[: -runs[-1]]
    gaps = [column for column, pile in enumerate(piles) if not pile and column != step.target]
    return _hanoi(runs, step.source, step.target, gaps)


def _hanoi(runs: list[int], source: int, target: int, gaps: list[int]) -> Iterator[Move]:
    """`runs` has their lengths, from the top."""
    if len(runs) == 1:
        yield Move(source, runs[0], target)
        return
    (_, parked), (gap, *others) = _quickest(len(runs), len(gaps)), gaps
    yield from _hanoi(runs[:parked], source, gap, others)
    yield from _hanoi(runs[parked:], source, target, others)
    yield from _hanoi(runs[:parked], gap, target, others)


@cache
def _quickest(runs: int, gaps: int) -> tuple[float, int]:
    """The fewest moves that carry them, and how many to park in the first gap for that."""
    if runs == 1 or gaps == 0:
        return (1 if runs == 1 else inf), 0
    return min(
        (2 * _quickest(parked, gaps - 1)[0] + _quickest(runs - parked, gaps - 1)[0], parked)
        for parked in range(1, runs)
    )
