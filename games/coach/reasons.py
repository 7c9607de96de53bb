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
        gains = ["wins the game"]
    elif mine.left_under is not None and theirs.left_under is None:
        gains = ["turns up a card" + " before the deal" * played.deals, *gains[:1]]
    elif mine.left_under is not None and len(gains) == 1:
        gains.append("still turns up a card")
    elif not gains and (mine.left_under or 0) < (theirs.left_under or 0) and not better.deals:
        gains = ["turns up a card in a column with fewer left face down"]
    return f"{' and '.join(gains).capitalize()}." if gains else _NO_PLAIN_GAIN


_NO_PLAIN_GAIN = "Gains nothing at once, but does better with the cards that may come."


def _gains(mine: _Tally, theirs: _Tally, start: _Tally) -> list[str]:
    gains = []
    if mine.cards < theirs.cards:
        gains.append("completes a suit")
    if mine.gaps > theirs.gaps:
        gains.append("empties a column" if mine.gaps > start.gaps else "keeps an empty column")
    # A completed suit takes its joins with it.
    if (joins := mine.joins - theirs.joins) > 0 and mine.cards == theirs.cards:
        gains.append(f"has {_cards(joins, 'more')} on the same suit")
    if (breaks := theirs.breaks - mine.breaks) > 0:
        gains.append(f"leaves {_cards(breaks, 'fewer')} out of order")
    return gains


def _cards(count: int, comparison: str) -> str:
    return f"{count} {comparison} cards" if count > 1 else f"one {comparison} card"
