"""The evidence of one game, put in words for a reviewer."""

from games.fairplay.signals.career import count_dailies, odds
from games.fairplay.signals.foresight.evidence import Evidence
from games.fairplay.signals.log import Reading
from games.fairplay.signals.thresholds import Thresholds

NOTABLE = 1  # log10 of the least evidence worth giving as odds


def foresight(evidence: Evidence, thresholds: Thresholds) -> Reading:
    peak = evidence.peak
    fired = peak >= thresholds.foresight
    if fired or peak >= NOTABLE:
        sentence = (
            "Hidden cards kept turning up where they suited the player. Someone who did not "
            f"know them is this lucky in at most 1 game in {odds(peak):,}."
        )
    else:
        sentence = "Hidden cards suited the player no more than ordinary luck explains."
    detail = {"final": evidence.final, "peak_seq": evidence.by_seq.index(peak)}
    return Reading(fired, peak, sentence, detail=detail)


def total_sentence(total: float, games: int) -> str:
    return (
        f"Over {count_dailies(games)}, hidden cards suited the player so well that at most "
        f"1 honest player in {odds(total):,} would ever get this far."
    )
