"""Form: over weeks, a player beats Master more often than one who cannot see the cards.

It assumes that such a player beats Master on a daily with no more than the *ceiling's* chance.
Each daily then multiplies the evidence by a factor whose mean is at most 1: see `career`.

Ladder games can move a ceiling. The bound then also assumes that the player tries as hard on the
ladder, and that their record there is not a fluke. Hints count as play without seeing the cards.
"""

from collections.abc import Container, Sequence
from itertools import accumulate
from math import log10, sqrt
from typing import NamedTuple

from games.engine import SUIT_COUNTS
from games.fairplay.signals.career import Career, career, mean_of, odds
from games.fairplay.signals.log import Log
from games.results.outcomes import Outcome, merit

# By suit count: if Master lost, and if it won. A board shows which from the start, so a player
# may choose the deals that Master lost, and must gain nothing by it.
CEILINGS = {1: (0.95, 0.6), 2: (0.8, 0.55), 4: (0.6, 0.45)}
# People resign on the ladder more lightly than in a daily, so it cannot lower a ceiling past this.
LOWEST_CEILING = 0.25
LADDER_DAYS = 60  # of games read, since a player may have improved on older ones
_LADDER_MARGIN = 3  # standard errors
# The cheat that the factor suits best: one with this many times the ceiling's odds.
_SUSPECTED = 6
# The suit counts that a scout may cheat in, with weights. Losing the others must not hide it.
_SPREADS = {SUIT_COUNTS: 0.5, (2, 4): 0.2, (1,): 0.1, (2,): 0.1, (4,): 0.1}


class DailyEvidence(NamedTuple):
    suits: int
    evidence: float


class Duel(NamedTuple):
    """One game, against Master's on the same cards."""

    suits: int
    master_won: bool
    beat_master: bool

    @classmethod
    def of(cls, suits: int, mine: Outcome, masters: Outcome) -> "Duel":
        return cls(suits, masters["won"], merit(mine) > merit(masters))


def explored(log: Log) -> bool:
    """Whether a card was seen and put back. Such a game counts as one that did not beat Master.

    To leave it out would frame anyone who turns to undo only when a game goes badly.
    """
    undone = set(log.unwind().undone.values())
    return any(played.showed and played.seq in undone for played in log.replay())


def ceiling(daily: Duel, ladder: Sequence[Duel]) -> float:
    """The usual one, unless the player's ladder games of the same sort rule it out."""
    usual = CEILINGS[daily.suits][daily.master_won]
    alike = [duel.beat_master for duel in ladder if duel[:2] == daily[:2]]
    low, high = _interval(sum(alike), len(alike))
    return max(min(usual, high), low, LOWEST_CEILING)


def evidence_of(daily: Duel, ladder: Sequence[Duel] = ()) -> float:
    """As log10. `ladder` must have been played before it."""
    mean = 1 + (_SUSPECTED - 1) * ceiling(daily, ladder)
    return log10((_SUSPECTED if daily.beat_master else 1) / mean)


def form_of(dailies: Sequence[DailyEvidence]) -> Career:
    """In order."""
    spreads = ((_within(suits, dailies), weight) for suits, weight in _SPREADS.items())
    return mean_of((career(zip(each, each, strict=True)), weight) for each, weight in spreads)


def form_sentence(dailies: Sequence[DailyEvidence]) -> str:
    """Tells of the latest games that add most to it."""
    spells = {suits: _best_spell([e for s, e in dailies if s in suits]) for suits in _SPREADS}
    suits, spell = max(spells.items(), key=lambda each: sum(each[1]))
    which = "" if suits == SUIT_COUNTS else " and ".join(f"{count}-suit" for count in suits) + " "
    return (
        f"Beat Master in {sum(each > 0 for each in spell):,} of the last {len(spell):,} {which}"
        "dailies, without taking back a card that they had seen. Luck does that for at most 1 "
        f"honest player in {odds(form_of(dailies).latest):,}. This assumes that they are not far "
        "better than Master, or than their own ladder games."
    )


def _within(suits: Container[int], dailies: Sequence[DailyEvidence]) -> list[float]:
    return [daily.evidence if daily.suits in suits else 0 for daily in dailies]


def _best_spell(evidence: list[float]) -> list[float]:
    sums = [0, *accumulate(reversed(evidence))]
    return evidence[len(evidence) - sums.index(max(sums)) :]


def _interval(count: int, total: int) -> tuple[float, float]:
    """Wilson's, which is 0 to 1 with no games."""
    z2 = _LADDER_MARGIN**2
    reach = sqrt(z2 * (count * (total - count) / max(total, 1) + z2 / 4))
    return (count + z2 / 2 - reach) / (total + z2), (count + z2 / 2 + reach) / (total + z2)
