"""The steps that a search tries. With gaps to park runs in, one step carries a whole sequence."""

from games.coach.piles import GAP, Store, is_bare, lay
from games.coach.sight import Numbers
from games.coach.stops import Stop
from games.engine.cards import KING
from games.engine.rules import COLUMNS
from games.solver.jit import compiled
from games.solver.runs import (
    decode_move,
    encode_move,
    head,
    length,
    lowest_bit,
    make_run,
    rank,
    tail,
)

MOST_STEPS = COLUMNS * KING * COLUMNS

LIKELY = 0  # whole runs, and parts that make a longer run
EVERY = 1  # also any part of a top run
FILLERS = 2  # only steps into a gap


@compiled
def list_steps(store: Store, stop: Stop, choice: int, takers: Numbers, steps: Numbers) -> int:
    """Write the chosen steps to `steps`, and return how many there are."""
    gap, ends = _find_takers(store, stop, takers)
    _, last_size, last_target = decode_move(stop.step if choice != FILLERS else 0)
    count, reach = 0, 1 << stop.gaps
    for source in range(COLUMNS):
        number, size, runs = stop.table[source], 0, 1
        while not is_bare(number) and runs <= reach:
            pile = store.piles[number]
            high, low = head(pile.run), tail(pile.run)
            splits_freely = choice != LIKELY and runs == 1
            lower_cards = (1 << high) - (1 << low)
            leaders = 1 << high | (lower_cards if splits_freely else lower_cards & ends >> 1)
            while leaders:
                card = lowest_bit(leaders)
                leaders &= leaders - 1
                targets = 0 if choice == FILLERS else takers[rank(card) + 1]
                if card != high and not splits_freely:
                    targets = _lengthening(store, stop, targets, card, high)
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
    store: Store, source: int, size: int, target: int, lifted: Numbers
) -> tuple[int, int, int]:
    """The two piles after a step, and how many runs it carries."""
    runs = 0
    while size:
        run = store.piles[source].run
        source, part = store.piles[source].below, min(size, length(run))
        if part < length(run):
            source = lay(store, source, make_run(head(run), tail(run) + part))
        lifted[runs] = make_run(tail(run) + part - 1, tail(run))
        size, runs = size - part, runs + 1
    for i in range(runs - 1, -1, -1):
        target = lay(store, target, lifted[i])
    return source, target, runs


@compiled
def moves_to_carry(runs: int, gaps: int) -> int:
    """Each run but the last is parked once, and about twice if the gaps are too few for that."""
    return 2 * runs - 1 + 2 * max(runs - gaps - 1, 0)


@compiled
def _find_takers(store: Store, stop: Stop, takers: Numbers) -> tuple[int, int]:
    """Note which columns end in each rank, one bit per column.

    Returns one gap, which stands for them all, and the set of cards that end a column.
    """
    for i in range(KING + 2):
        takers[i] = 0
    gaps = ends = 0
    for column in range(COLUMNS):
        card = tail(store.piles[stop.table[column]].run)
        takers[rank(card)] |= 1 << column
        gaps |= (stop.table[column] == GAP) << column
        ends |= 1 << card
    return gaps & -gaps, ends


@compiled
def _lengthening(store: Store, stop: Stop, targets: int, card: int, leaving: int) -> int:
    """The targets that would put `card` in a run with a higher head than the one it is leaving."""
    chosen = 0
    while targets:
        column = lowest_bit(targets)
        run = store.piles[stop.table[column]].run
        chosen |= (tail(run) == card + 1 and head(run) > leaving) << column
        targets &= targets - 1
    return chosen
