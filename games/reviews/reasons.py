"""Why a plan is better, told by two tables that the player can look at.

One is where the better plan ends. The other is where the player's own moves had led by their next
new card. Neither includes a deal, or the face of a card that is turning.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import Action, Command, Move
from games.engine.visible import FACE_DOWN, TURNED, Pile, VisibleTable, fits, run_length

MOST_GAINS = 2

_UNSEEN = bytes([FACE_DOWN, TURNED])


class Theme(StrEnum):
    """Programs rely on these codes."""

    EARLY_DEAL = "early_deal"
    MISSED_SUIT = "missed_suit"
    MISSED_CARD = "missed_card"
    SPENT_COLUMN = "spent_column"
    BROKEN_SUIT = "broken_suit"
    DISORDER = "disorder"
    WRONG_COLUMN = "wrong_column"
    FEWER_MOVES = "fewer_moves"
    OTHER = "other"


ADVICE = {
    Theme.EARLY_DEAL: gettext_lazy("Make every useful move before you deal."),
    Theme.MISSED_SUIT: gettext_lazy("Look for a suit that you can complete, since it makes room."),
    Theme.MISSED_CARD: gettext_lazy("Turn up a card whenever you can."),
    Theme.SPENT_COLUMN: gettext_lazy("An empty column is worth a lot, so make one and keep it."),
    Theme.BROKEN_SUIT: gettext_lazy("Put cards on their own suit when you have the choice."),
    Theme.DISORDER: gettext_lazy("Put the cards in order while you have room."),
    Theme.WRONG_COLUMN: gettext_lazy("Work first on the column with the fewest cards face down."),
    Theme.FEWER_MOVES: gettext_lazy("Keep moves open for the cards that may come."),
    Theme.OTHER: gettext_lazy("Before you move, look at which cards you would cover up."),
}

NAMES = {
    Theme.EARLY_DEAL: gettext_lazy("Dealing too early"),
    Theme.MISSED_SUIT: gettext_lazy("Missing a suit that could be completed"),
    Theme.MISSED_CARD: gettext_lazy("Missing a card that could be turned up"),
    Theme.SPENT_COLUMN: gettext_lazy("Losing an empty column"),
    Theme.BROKEN_SUIT: gettext_lazy("Mixing suits"),
    Theme.DISORDER: gettext_lazy("Leaving cards out of order"),
    Theme.WRONG_COLUMN: gettext_lazy("Working on the wrong column"),
    Theme.FEWER_MOVES: gettext_lazy("Leaving too few moves"),
}


class Reason(NamedTuple):
    theme: Theme
    text: str
    columns: list[int]  # those in which the first gain can be seen


class _Tally(NamedTuple):
    cards: int
    gaps: int
    joins: int  # cards on the next higher of their suit
    breaks: int  # cards on one that they do not fit
    left_under: int | None  # face-down cards under the one being turned
    moves: int  # of a whole run onto a card

    @classmethod
    def of(cls, table: VisibleTable) -> "_Tally":
        pairs = [pair for pile in table.piles for pair in pairwise(pile.lstrip(_UNSEEN))]
        heads = [pile[-size] for pile in table.piles if (size := run_length(pile))]
        return cls(
            table.cards,
            table.piles.count(b""),
            sum(card + 1 == under for under, card in pairs),
            sum(not fits(card, under) for under, card in pairs),
            min((pile.count(FACE_DOWN) for pile in table.piles if TURNED in pile), default=None),
            sum(fits(head, pile[-1]) for head in heads for pile in table.piles if pile),
        )


def up_to_a_new_card(start: VisibleTable, actions: Sequence[Action]) -> list[Action]:
    """The first of these moves and deals, as far as the one that shows a card."""
    for count, action in enumerate(actions, 1):
        if not isinstance(action, Move) or (start := start.after(action)).is_turning:
            return list(actions[:count])
    return list(actions)


def compare(start: VisibleTable, better: Sequence[Action], played: Sequence[Action]) -> Reason:
    """Neither line goes past a new card."""
    ours, theirs = _reached(start, better), _reached(start, played)
    gains = list(_gains(_Tally.of(ours), _Tally.of(theirs), Command.DEAL in played))
    if ours.is_won and not theirs.is_won:
        gains = [(Theme.MISSED_SUIT, _("It wins the game."))]
    theme = gains[0][0] if gains else Theme.OTHER
    differing = [n for n, pile in enumerate(ours.piles) if pile != theirs.piles[n]]
    columns = [n for n in differing if _shows(theme, ours.piles[n], theirs.piles[n])] or differing
    if list(played) == [Command.DEAL]:
        theme = Theme.EARLY_DEAL
    text = " ".join(words for _theme, words in gains[:MOST_GAINS])
    return Reason(theme, text or _("It has no simple gain that the coach can point to."), columns)


def _shows(theme: Theme, our_pile: Pile, their_pile: Pile) -> bool:
    """Whether this column is one in which that gain can be seen."""
    ours, theirs = (_Tally.of(VisibleTable((pile,), 0)) for pile in (our_pile, their_pile))
    return {
        Theme.MISSED_SUIT: ours.cards < theirs.cards and ours.joins < theirs.joins,
        Theme.MISSED_CARD: TURNED in our_pile,
        Theme.SPENT_COLUMN: not our_pile,
        Theme.BROKEN_SUIT: ours.joins > theirs.joins,
        Theme.DISORDER: ours.breaks < theirs.breaks,
        Theme.WRONG_COLUMN: TURNED in our_pile + their_pile,
    }.get(theme, True)


def _reached(table: VisibleTable, actions: Sequence[Action]) -> VisibleTable:
    for action in actions:
        table = table.after(action) if isinstance(action, Move) else table
    return table


def _gains(ours: _Tally, theirs: _Tally, they_deal: bool) -> Iterator[tuple[Theme, str]]:
    """The weightiest first."""
    if ours.cards < theirs.cards:
        yield Theme.MISSED_SUIT, _("It completes a suit.")
    if ours.left_under is not None and theirs.left_under is None:
        words = _("It turns up a card before the deal.") if they_deal else _("It turns up a card.")
        yield Theme.MISSED_CARD, words
    if ours.gaps > theirs.gaps:
        yield Theme.SPENT_COLUMN, _("It leaves more empty columns.")
    # A completed suit takes its joins with it.
    if ours.joins > theirs.joins and ours.cards == theirs.cards:
        yield Theme.BROKEN_SUIT, _("It puts more cards together in runs.")
    if ours.breaks < theirs.breaks:
        yield Theme.DISORDER, _("It leaves fewer cards out of order.")
    if ours.left_under is not None and ours.left_under < (theirs.left_under or 0):
        yield Theme.WRONG_COLUMN, _("It turns up a card in a column with fewer face-down cards.")
    if ours.moves > theirs.moves:
        yield Theme.FEWER_MOVES, _("It leaves more moves to choose from.")
