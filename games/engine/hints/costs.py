"""What the planner dislikes, in arbitrary units. A negative cost is a reward.

The weights were fitted together by self-play, so judge a change with `python -m benchmarks.hints`.
"""

from itertools import pairwise

from games.engine.cards import KING
from games.engine.hints.piles import FACE_DOWN, TURNED, Pile, fits, rank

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
WORK_PER_OFF_SUIT_LINK = 2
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
    if not pile:
        return 0
    hidden = pile.count(FACE_DOWN)
    cost = FACE_DOWN_CARD * hidden + _footing_cost(pile[hidden], hidden)
    work = WORK_PER_FACE_DOWN_CARD * hidden
    run = 1
    for under, card in pairwise(pile[hidden:]):
        if card + 1 == under:
            cost += PAIR_IN_RUN * run
            run += 1
            continue
        run = 1
        if fits(card, under):
            cost += OFF_SUIT_LINK
            work += WORK_PER_OFF_SUIT_LINK
        else:
            cost += BREAK + BREAK_PER_UPPER_RANK * rank(card) + BREAK_PER_LOWER_RANK * rank(under)
            work += WORK_PER_BREAK
    return cost + ENDLESS_WORK * work // (work + WORK_AT_HALF_COST)


def _footing_cost(card: int, hidden: int) -> int:
    """The cost of a pile's first face-up card."""
    if card == TURNED:
        return TURNED_CARD
    if hidden:
        return KING_ON_FACE_DOWN if rank(card) == KING else 0
    return KING_ON_FLOOR if rank(card) == KING else OTHER_ON_FLOOR
