"""What the hint planner and the coach dislike, in arbitrary units. A negative cost is a reward.

The weights were fitted together by self-play, so judge a change with `python -m benchmarks.hints`.
The coach compiles `run_cost` and `digging_cost`, so they may use only integers.
"""

from games.engine.cards import KING
from games.engine.visible import FACE_DOWN, TURNED, Pile, rank, run_length

# The cards of a pile.
FACE_DOWN_CARD = 430
TURNED_CARD = -215
OFF_SUIT_LINK = 170  # dearer than most breaks: it buries a card that the right suit could use
BREAK = 60  # a card on one that it does not fit
BREAK_PER_UPPER_RANK = 8  # a high card on a low one is the worst kind
BREAK_PER_LOWER_RANK = -4
PAIR_IN_RUN = -3  # for any two cards of one run, so one long run beats two short ones
KING_ON_FACE_DOWN = 36
KING_ON_FLOOR = 46  # the column cannot become a gap again until its run is complete
OTHER_ON_FLOOR = -34

# The work of emptying a pile. Its cost levels off, which steers digging to the easiest columns.
WORK_PER_BREAK = 4
WORK_PER_LINK = 2
WORK_PER_FACE_DOWN_CARD = 1
ENDLESS_WORK = 140
WORK_AT_HALF_COST = 6

# The moves of a plan.
MOVE = 13
MOVE_AFTER_TURN = 4  # cheaper, so that a plan turns its card early and the rest can be rethought
FULL_RUN = -290
ANY_CARD_TURNED = -70

# Each empty column.
GAP_WHILE_SEARCHING = -110
GAP_AFTER_TURN = -250  # there is a new card to use it on
GAP_IN_ENDGAME = -140
GAP_TO_FILL = 90  # more than filling it costs, since the deal waits for that


def pile_cost(pile: Pile) -> int:
    hidden = pile.count(FACE_DOWN)
    if TURNED in pile:
        return TURNED_CARD + digging_cost(hidden, 0, 0)
    cost = links = breaks = 0
    while len(pile) > hidden:
        size = run_length(pile)
        pile, high = pile[:-size], rank(pile[-size])
        under = rank(pile[-1]) if pile else 0
        cost += run_cost(size, high, under, hidden)
        links += under == high + 1
        breaks += under not in (0, high + 1)
    return cost + digging_cost(hidden, links, breaks)


def run_cost(size: int, high: int, under: int, hidden: int) -> int:
    """`high` is the run's first rank, and `under` that of the face-up card below it, or 0."""
    cost = PAIR_IN_RUN * (size * (size - 1) // 2)
    if under == high + 1:
        return cost + OFF_SUIT_LINK
    if under:
        return cost + BREAK + BREAK_PER_UPPER_RANK * high + BREAK_PER_LOWER_RANK * under
    if hidden:
        return cost + (KING_ON_FACE_DOWN if high == KING else 0)
    return cost + (KING_ON_FLOOR if high == KING else OTHER_ON_FLOOR)


def digging_cost(hidden: int, links: int, breaks: int) -> int:
    work = WORK_PER_FACE_DOWN_CARD * hidden + WORK_PER_LINK * links + WORK_PER_BREAK * breaks
    return FACE_DOWN_CARD * hidden + ENDLESS_WORK * work // (work + WORK_AT_HALF_COST)
