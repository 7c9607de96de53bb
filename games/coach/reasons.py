"""What a plan does that another does not, in a player's words."""

from itertools import pairwise
from typing import NamedTuple

from games.coach.player import Plan
from games.engine.visible import FACE_DOWN, TURNED, VisibleTable, fits

MOST_GAINS = 2


class _Tally(NamedTuple):
    cards: int
    gaps: int
    joins: int  # cards on the next higher of their suit
    breaks: int  # cards on one that they do not fit
    left_under: int | None  # face-down cards under the one being turned

    @classmethod
    def of(cls, table: VisibleTable) -> "_Tally":
        pairs = [pair for pile in table.piles for pair in pairwise(pile.lstrip(_UNSEEN))]
        return cls(
            table.cards,
            table.piles.count(b""),
            sum(card + 1 == under for under, card in pairs),
            sum(not fits(card, under) for under, card in pairs),
            min((pile.count(FACE_DOWN) for pile in table.piles if TURNED in pile), default=None),
        )


_UNSEEN = bytes([FACE_DOWN, TURNED])


def reason_for(better: Plan, played: Plan, start: VisibleTable) -> str:
    """`played` is the best that could follow the move, so this names what the move gave up."""
    mine, theirs = _Tally.of(better.end), _Tally.of(played.end)
    gains = _gains(mine, theirs, _Tally.of(start))[:MOST_GAINS]
    if better.end.is_won:
        gains = ["It wins the game."]
    elif mine.left_under is not None and theirs.left_under is None:
        turn = "It turns up a card before the deal." if played.deals else "It turns up a card."
        gains = [turn, *gains[:1]]
    elif mine.left_under is not None and len(gains) == 1:
        gains.append("It still turns up a card.")
    elif not gains and (mine.left_under or 0) < (theirs.left_under or 0) and not better.deals:
        gains = ["It turns up a card in a column with fewer left face down."]
    return " ".join(gains) or _NO_PLAIN_GAIN


_NO_PLAIN_GAIN = "It gains nothing at once, but does better with the cards that may come."


def _gains(mine: _Tally, theirs: _Tally, start: _Tally) -> list[str]:
    gains = []
    if mine.cards < theirs.cards:
        gains.append("It completes a suit.")
    if mine.gaps > theirs.gaps:
        is_new = mine.gaps > start.gaps
        gains.append("It empties a column." if is_new else "It keeps an empty column.")
    # A completed suit takes its joins with it.
    if mine.joins > theirs.joins and mine.cards == theirs.cards:
        gains.append("It puts more cards together in runs.")
    if mine.breaks < theirs.breaks:
        gains.append("It leaves fewer cards out of order.")
    return gains
