"""Engine play: real choices match one of the site's engines far more often than a person's do."""

from collections.abc import Mapping
from typing import NamedTuple

from games.fairplay.signals.choices import USUAL, Choices, Tally, evidence_of, likeness, name_of
from games.fairplay.signals.log import Reading
from games.fairplay.signals.thresholds import Thresholds

GAMES_READ = 5
FEWEST_CHOICES = 10  # for another game to be worth reading beside this one
_UNREAD = [[0, 0] for _ in USUAL]  # by an engine that was added later


class _Match(NamedTuple):
    evidence: float
    engine: str
    tallies: list[Tally]  # one for each game


def engine_play(latest: Mapping[int, Choices], thresholds: Thresholds) -> Reading:
    """Of the player's games by key: this one first, and then back from it.

    Choices within a game are not independent, so the value is no probability, and has no bound.
    """
    games, matches = [choices["by_support"] for choices in latest.values()], []
    for engine, tally in games[0].items():
        # An honest game must not be accused of what the earlier ones show.
        if likeness([tally]) > 0:
            tallies = [game.get(engine, _UNREAD) for game in games]
            spells = (tallies[:count] for count in range(1, len(tallies) + 1))
            matches += [_Match(evidence_of(spell), engine, spell) for spell in spells]
    best = max(matches, key=lambda match: match.evidence, default=None)
    if best is None:
        return Reading(False, 0, "Its choices match no program's more than is usual.")
    fired, counted = best.evidence >= thresholds.engine_play, list(latest)[: len(best.tallies)]
    return Reading(fired, best.evidence, _sentence(best), counted=counted)


def _sentence(match: _Match) -> str:
    counts = [pair for tally in match.tallies for pair in zip(USUAL, tally, strict=True)]
    matched, real = sum(each[0] for _, each in counts), sum(sum(each) for _, each in counts)
    usual = sum(share * sum(each) for share, each in counts)
    games = f"{len(match.tallies)} games, up to this one" if match.tallies[1:] else "this game"
    return (
        f"In {games}, {matched} of {real} moves that were not obvious ({matched / real:.0%}) were "
        f"just what {name_of(match.engine)} would play, with no hint taken. A good player would "
        f"match about {usual:.0f} of them."
    )
