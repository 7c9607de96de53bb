"""Too good: a win near par, or far ahead of the field, without the undos that exploring takes."""

from bisect import bisect_right

from games.fairplay.signals.log import Reading
from games.fairplay.signals.summaries import Summaries
from games.fairplay.signals.thresholds import Thresholds

_FEWEST_WINNERS = 5  # for their median to mean something


def too_good(key: int, field: Summaries, par: int | None, thresholds: Thresholds) -> Reading:
    """The value is the length of the line: wasted moves and peeks at the stock hide nothing."""
    game = field.games[key]
    length, undos, others = game["length"], game["exploring_undos"], field.people - 1
    if not game["won"]:
        return Reading(False, length, "The game was not won.")
    if others < thresholds.too_good_field:
        return Reading(False, length, "Too few others have played this deal to compare with.")
    if undos >= thresholds.too_good_undos:
        return Reading(False, length, f"The win took {undos} exploring undos.")
    if 2 * len(game["tables"]) < min(length, par or length):
        return Reading(False, length, "Most of the win followed hints.")

    winners = field.winning_lengths
    typical = winners[len(winners) // 2]
    # When half of the field does as well, the deal is easy or par is loose.
    stands_out = 2 * (bisect_right(winners, length) - 1) < others
    findings = []
    if par and length <= par * thresholds.too_good_par and stands_out:
        findings.append(f"A program that sees every card needed {par}.")
    if len(winners) > _FEWEST_WINNERS and length <= typical * thresholds.too_good_lead:
        findings.append(f"The day's typical winner needed {typical}.")
    if not findings:
        return Reading(False, length, f"A win in {length} moves is within reach of fair play.")
    return Reading(
        True,
        length,
        f"Won in {length} moves, leaving out any that were undone or led nowhere. They undid "
        f"{undos or 'no'} move{'' if undos == 1 else 's'} to look under cards, not "
        "counting deals. " + " ".join(findings),
        detail={"others": others, "exploring_undos": undos},
    )
