"""Form: over weeks, the cards are kinder to a player than they can be to one who cannot see them.

Each daily gives evidence whose mean is at most 1 for such a player, of any skill: see `luck`. That
holds whichever dailies they choose to play, if the choice owes nothing to the hidden cards. So by
`career`, their evidence ever reaches N in at most 1 career of N.

A leaderboard and par do say something of the hidden cards, and a player may enter only where those
look kind. So the same sum is made of their luck over the computer players' on the same deals, and
the lower of the two counts. That can only lower the evidence, so the bound above still holds. For a
player who chooses in this way it is not proven, and `benchmarks.form` measures it.
"""

from collections.abc import Iterable, Sequence
from math import log10
from statistics import fmean
from typing import NamedTuple

from games.coach.levels import Level
from games.fairplay.signals.career import Career, best_spell, career, count_dailies, mean_of, odds

# The computer players whose luck stands for that of the deal.
COMPARED = (Level.CLUB, Level.EXPERT, Level.MASTER)
# Three games give that only roughly, which lifts an honest player's mean over it to about 1.2.
_MARGIN = log10(1.25)
# The shares of dailies that a scout may cheat in, with weights. Honest games must not hide it.
_SHARES = {1: 0.7, 0.4: 0.3}


class DailyLuck(NamedTuple):
    """Both as log10."""

    own: float
    deal: float


def deal_luck(of_levels: Iterable[float]) -> float:
    return log10(fmean(10**luck for luck in of_levels))


def form_of(dailies: Sequence[DailyLuck]) -> Career:
    """In order."""
    plain = _added_up([own for own, _ in dailies])
    compared = _added_up([own - deal - _MARGIN for own, deal in dailies])
    by_game = list(map(min, plain.by_game, compared.by_game))
    return Career(by_game, max(0.0, *by_game))


def form_spell(dailies: Sequence[DailyLuck]) -> int:
    """How many of the latest games the evidence rests on."""
    readings = ([_mixed(own, share) for own, _ in dailies] for share in _SHARES)
    spells = (reading[-best_spell(reading) :] for reading in readings)
    return len(max(spells, key=sum))


def form_sentence(evidence: float, games: int) -> str:
    return (
        f"Over {count_dailies(games)}, the new cards kept suiting this player. At most 1 honest "
        f"player in {odds(evidence):,} is ever this lucky, however well they play."
    )


def _added_up(games: Sequence[float]) -> Career:
    mixed = (([_mixed(each, share) for each in games], weight) for share, weight in _SHARES.items())
    return mean_of((career(zip(each, each, strict=True)), weight) for each, weight in mixed)


def _mixed(evidence: float, share: float) -> float:
    """Its mean is still at most 1."""
    return evidence if share == 1 else log10(1 - share + share * 10**evidence)
