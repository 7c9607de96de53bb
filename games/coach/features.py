"""What the network is told of a node: features, each the number of a row of weights.

No feature names a suit or a column, so what is learnt of one holds for all.
"""

from itertools import accumulate
from math import prod

from games.coach.nodes import NOT_TURNED, Node
from games.coach.piles import MOST_FACE_DOWN, PilePool, fits, is_bare, is_turning
from games.engine.cards import KING, PACK_SIZE
from games.engine.rules import COLUMNS, RUNS_TO_WIN
from games.engine.visible import SUIT_STEP
from games.search.bits import count_bits
from games.search.jit import Array, compiled
from games.search.runs import FLOOR, head, rank, tail

SPANS = KING * (KING + 1) // 2  # pairs of a high rank and a low one
_HIDDEN = MOST_FACE_DOWN + 1
_DEPTHS = 6
_ON_FLOOR, _ON_FACE_DOWN, _ON_LINK, _ON_BREAK = range(4)

# Each kind of feature has a row for every combination of its parts.
SHAPES = (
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
    FEATURES,
) = accumulate(map(prod, SHAPES), initial=0)  # fmt: skip

ONE_HOT = slice(_STOCK, _UNSEEN)  # Every node has exactly one.
MOST_ACTIVE = 4 * PACK_SIZE + 3 * COLUMNS + 32

# Each function below writes its features to `out` from `count` on, and returns the new count.


@compiled
def game_features(suits: int, stock: int, unseen: Array, out: Array) -> int:
    """Those that no plan changes. They come first."""
    out[0] = _STOCK + suits // 2 * 28 + stock // 2
    for i in range(KING):
        out[1 + i] = _UNSEEN + i * (RUNS_TO_WIN + 1) + unseen[i + 1]
    return 1 + KING


@compiled
def pile_features(pool: PilePool, number: int, out: Array, count: int) -> int:
    if is_bare(number):
        out[count] = _BARE + number
        return count + 1
    whole = pool.piles[number]
    runs = breaks = king = 0  # those passed on the way down
    is_under_break = False
    while not is_bare(number):
        pile = pool.piles[number]
        under = pool.piles[pile.below].run
        high, low = rank(head(pile.run)), rank(tail(pile.run))
        footing = _footing(pile.run, under, pile.hidden)
        depth = min(runs, 2) if breaks == 0 else min(breaks + 2, _DEPTHS - 1)
        out[count] = _RUN + _span(high, low) * 4 + min(breaks + (runs > 0), 3)
        out[count + 1] = _HEAD + ((high - 1) * 4 + footing) * _DEPTHS + depth
        out[count + 2] = _TAIL + ((low - 1) * 2 + is_under_break) * _DEPTHS + depth
        count += 3
        if footing == _ON_BREAK:
            out[count] = _BREAK + ((high - 1) * KING + rank(tail(under)) - 1) * 2 + (breaks > 0)
            count += 1
        if high == KING and king == 0:
            king = 1 if under == FLOOR else 2
        is_under_break = footing == _ON_BREAK
        runs, breaks, number = runs + 1, breaks + is_under_break, pile.below

    top_runs = min(count_bits(whole.top_heads), 3)
    out[count] = _SEQUENCE + _span(whole.leader, rank(tail(whole.run))) * 3 + top_runs - 1
    out[count + 1] = _SHAPE + (whole.hidden * 7 + min(breaks, 6)) * 5 + min(whole.links, 4)
    out[count + 2] = _KINGS + (whole.hidden * 5 + min(breaks, 4)) * 3 + king
    return count + 3


@compiled
def table_features(
    pool: PilePool, node: Node, suits: int, unseen: Array, out: Array, count: int
) -> int:
    """Those that no pile shows alone."""
    visible = top = top_heads = top_tails = near = near_heads = near_tails = 0
    leaders = ends = face_down = turned = 0
    for column in range(COLUMNS):
        pile = pool.piles[node.table[column]]
        visible, top, near = visible | pile.visible, top | pile.top, near | pile.near
        top_heads, top_tails = top_heads | pile.top_heads, top_tails | pile.top_tails
        near_heads, near_tails = near_heads | pile.near_heads, near_tails | pile.near_tails
        leaders |= 1 << pile.leader
        ends |= 1 << rank(tail(pile.run))
        face_down += pile.hidden
        turned += is_turning(node.table[column])

    top_joins = count_bits(top_heads & top_tails >> 1)
    near_joins = count_bits(near_heads & near_tails >> 1) - top_joins
    ready = count_bits(leaders & ends >> 1 & ~1)
    spare = min(node.spare, 2) - NOT_TURNED
    out[count] = _ROOM + (min(node.gaps, 4) * 4 + spare) * 4 + min(turned, 3)
    out[count + 1] = _REMOVED + node.removed
    out[count + 2] = _FACE_DOWN + face_down - turned
    out[count + 3] = _JOINS + (min(top_joins, 5) * 3 + min(node.gaps, 2)) * 6 + min(near_joins, 5)
    out[count + 4] = _LANDINGS + _twelfths(ends >> 1, unseen) * 2 + (turned > 0)
    out[count + 5] = _TAKERS + _twelfths(leaders >> 1 << 2, unseen) * 4 + min(ready, 3)
    for suit in range(suits):
        cards = (1 << SUIT_STEP) - 1 << suit * SUIT_STEP
        missing = min(KING - count_bits(visible & cards), 3)
        reach = (count_bits(near & cards) + 1) // 2, (count_bits(top & cards) + 1) // 2
        out[count + 6 + suit] = (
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
def _twelfths(ranks: int, unseen: Array) -> int:
    """The share of the unseen cards that have one of these ranks."""
    some = every = 0
    for i in range(1, KING + 1):
        some += unseen[i] * (ranks >> i & 1)
        every += unseen[i]
    return 12 * some // max(every, 1)
