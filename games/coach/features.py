"""What the network is told of a stop: a list of facts, each the number of a row of weights.

No fact names a suit or a column, so what is learnt of one holds for all.
"""

from itertools import accumulate
from math import prod

from games.coach.piles import MOST_FACE_DOWN, Store, fits, is_bare, is_turning
from games.coach.sight import Numbers, Sight
from games.coach.stops import NOT_TURNED, Stop
from games.engine.cards import KING, PACK_SIZE
from games.engine.rules import COLUMNS, RUNS_TO_WIN
from games.solver.jit import compiled
from games.solver.runs import FLOOR, SUIT_STEP, count_bits, head, rank, tail

SPANS = KING * (KING + 1) // 2  # pairs of a high rank and a low one
_HIDDEN = MOST_FACE_DOWN + 1
_DEPTHS = 6
_ON_FLOOR, _ON_FACE_DOWN, _ON_LINK, _ON_BREAK = range(4)

# Each kind of fact has a row for every combination of its parts.
PARTS = (
    # Of a run.
    (SPANS, 4),  # _RUN: its ranks, how deep it is
    (KING, 4, _DEPTHS),  # _HEAD: its high rank, what that lies on, how deep
    (KING, 2, _DEPTHS),  # _TAIL: its low rank, whether under a break, how deep
    (KING, KING, 2),  # _BREAK: the two ranks, whether under another break
    # Of a pile.
    (SPANS, 3),  # _SEQUENCE: the top one's ranks and runs
    (_HIDDEN, 7, 5),  # _SHAPE: face-down cards, breaks, links
    (_HIDDEN, 5, 3),  # _KINGS: face-down cards, breaks, where the last king is
    (_HIDDEN,),  # _BARE: face-down cards
    # Of the table.
    (5, 4, 4),  # _ROOM: gaps, spare gaps, cards turned
    (RUNS_TO_WIN + 1,),  # _REMOVED
    (45,),  # _FACE_DOWN
    (4, 7, 7),  # _SUIT: its ranks out of sight, those near the top, those on top
    (6, 3, 6),  # _JOINS: in suit among the top sequences, gaps, more with the next ones
    (13, 2),  # _LANDINGS: the share of unseen cards that would fit somewhere; turned
    (13, 4),  # _TAKERS: the share that would take a sequence; sequences that fit now
    # Of the game.
    (3, 28),  # _STOCK: suit count, cards
    (KING, RUNS_TO_WIN + 1),  # _UNSEEN: a rank, how many
)
(
    _RUN, _HEAD, _TAIL, _BREAK,
    _SEQUENCE, _SHAPE, _KINGS, _BARE,
    _ROOM, _REMOVED, _FACE_DOWN, _SUIT, _JOINS, _LANDINGS, _TAKERS,
    _STOCK, _UNSEEN,
    FACTS,
) = accumulate(map(prod, PARTS), initial=0)  # fmt: skip

ONE_OF_THESE = slice(_STOCK, _UNSEEN)  # Every stop has exactly one.
MOST_FACTS = 4 * PACK_SIZE + 3 * COLUMNS + 32

# Each function below writes its facts to `facts` from `count` on, and returns the new count.


@compiled
def game_facts(sight: Sight, unseen: Numbers, facts: Numbers, count: int) -> int:
    """Those that no plan changes."""
    facts[count] = _STOCK + sight.suits // 2 * 28 + sight.stock // 2
    for i in range(KING):
        facts[count + 1 + i] = _UNSEEN + i * (RUNS_TO_WIN + 1) + unseen[i + 1]
    return count + 1 + KING


@compiled
def pile_facts(store: Store, number: int, facts: Numbers, count: int) -> int:
    if is_bare(number):
        facts[count] = _BARE + number
        return count + 1
    whole = store.piles[number]
    runs = breaks = king = 0  # those passed on the way down
    is_under_break = False
    while not is_bare(number):
        pile = store.piles[number]
        under = store.piles[pile.below].run
        high, low = rank(head(pile.run)), rank(tail(pile.run))
        footing = _footing(pile.run, under, pile.hidden)
        depth = min(runs, 2) if breaks == 0 else min(breaks + 2, _DEPTHS - 1)
        facts[count] = _RUN + _span(high, low) * 4 + min(breaks + (runs > 0), 3)
        facts[count + 1] = _HEAD + ((high - 1) * 4 + footing) * _DEPTHS + depth
        facts[count + 2] = _TAIL + ((low - 1) * 2 + is_under_break) * _DEPTHS + depth
        count += 3
        if footing == _ON_BREAK:
            facts[count] = _BREAK + ((high - 1) * KING + rank(tail(under)) - 1) * 2 + (breaks > 0)
            count += 1
        if high == KING and king == 0:
            king = 1 if under == FLOOR else 2
        is_under_break = footing == _ON_BREAK
        runs, breaks, number = runs + 1, breaks + is_under_break, pile.below

    top_runs = min(count_bits(whole.top_heads), 3)
    facts[count] = _SEQUENCE + _span(whole.leader, rank(tail(whole.run))) * 3 + top_runs - 1
    facts[count + 1] = _SHAPE + (whole.hidden * 7 + min(breaks, 6)) * 5 + min(whole.links, 4)
    facts[count + 2] = _KINGS + (whole.hidden * 5 + min(breaks, 4)) * 3 + king
    return count + 3


@compiled
def table_facts(
    store: Store, stop: Stop, suits: int, unseen: Numbers, facts: Numbers, count: int
) -> int:
    """Those that no pile shows alone."""
    visible = top = top_heads = top_tails = near = near_heads = near_tails = 0
    leaders = ends = face_down = turned = 0
    for column in range(COLUMNS):
        pile = store.piles[stop.table[column]]
        visible, top, near = visible | pile.visible, top | pile.top, near | pile.near
        top_heads, top_tails = top_heads | pile.top_heads, top_tails | pile.top_tails
        near_heads, near_tails = near_heads | pile.near_heads, near_tails | pile.near_tails
        leaders |= 1 << pile.leader
        ends |= 1 << rank(tail(pile.run))
        face_down += pile.hidden
        turned += is_turning(stop.table[column])

    top_joins = count_bits(top_heads & top_tails >> 1)
    near_joins = count_bits(near_heads & near_tails >> 1) - top_joins
    ready = count_bits(leaders & ends >> 1 & ~1)
    spare = min(stop.spare, 2) - NOT_TURNED
    facts[count] = _ROOM + (min(stop.gaps, 4) * 4 + spare) * 4 + min(turned, 3)
    facts[count + 1] = _REMOVED + stop.removed
    facts[count + 2] = _FACE_DOWN + face_down - turned
    facts[count + 3] = _JOINS + (min(top_joins, 5) * 3 + min(stop.gaps, 2)) * 6 + min(near_joins, 5)
    facts[count + 4] = _LANDINGS + _twelfths(ends >> 1, unseen) * 2 + (turned > 0)
    facts[count + 5] = _TAKERS + _twelfths(leaders >> 1 << 2, unseen) * 4 + min(ready, 3)
    for suit in range(suits):
        cards = (1 << SUIT_STEP) - 1 << suit * SUIT_STEP
        missing = min(KING - count_bits(visible & cards), 3)
        reach = (count_bits(near & cards) + 1) // 2, (count_bits(top & cards) + 1) // 2
        facts[count + 6 + suit] = (
            _SUIT + (missing * 7 + max(reach[0] - 1, 0)) * 7 + max(reach[1] - 1, 0)
        )
    return count + 6 + suits


@compiled
def _footing(run: int, under: int, hidden: int) -> int:
    if under == FLOOR:
        return _ON_FACE_DOWN if hidden else _ON_FLOOR
    return _ON_LINK if fits(run, under) else _ON_BREAK


@compiled
def _span(high: int, low: int) -> int:
    return high * (high - 1) // 2 + low - 1


@compiled
def _twelfths(ranks: int, unseen: Numbers) -> int:
    """The share of the unseen cards that have one of these ranks."""
    some = every = 0
    for i in range(1, KING + 1):
        some += unseen[i] * (ranks >> i & 1)
        every += unseen[i]
    return 12 * some // max(every, 1)
