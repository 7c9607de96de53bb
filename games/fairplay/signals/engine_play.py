"""Engine play: real choices match one of the site's engines far more often than the field's do."""

from collections.abc import Sequence
from math import log10
from statistics import median
from typing import NamedTuple

from games.fairplay.signals.choices import Choices, name_of
from games.fairplay.signals.log import Reading
from games.fairplay.signals.thresholds import Thresholds

GAMES_READ = 5
FEWEST_CHOICES = 10  # for another game to be worth reading beside this one
# The share matched by someone who follows an engine, but for about one move in ten.
_FOLLOWER = 0.88
# A weak or absent field must not make a good player stand out, nor a cheating one hide a cheat.
_LEAST_USUAL, _MOST_USUAL = 0.5, 0.7
_FEWEST_PLAYERS = 5


class _Match(NamedTuple):
    evidence: float
    engine: str
    games: int
    choices: Choices


def engine_play(
    latest: Sequence[Choices], field: Sequence[Choices], thresholds: Thresholds
) -> Reading:
    """Of the player's games, this one first, against one game of each other player.

    The value is log10 of how much likelier the choices are from a follower than from the field.
    Choices within a game are not independent, so it is no probability, and has no proven bound.
    """
    spells = {games: added_up(latest[:games]) for games in range(1, len(latest) + 1)}
    matches = [
        _Match(_evidence(choices, engine, field), engine, games, choices)
        for engine in latest[0]["matched"]
        # An honest game must not be accused of what the earlier ones show.
        if _evidence(latest[0], engine, field) > 0
        for games, choices in spells.items()
    ]
    best = max(matches, key=lambda match: match.evidence, default=None)
    if best is None:
        return Reading(False, 0, "Its choices match no engine's more than is usual.")
    fired = best.evidence >= thresholds.engine_play
    return Reading(fired, best.evidence, _sentence(best, field))


def added_up(games: Sequence[Choices]) -> Choices:
    engines = {engine for game in games for engine in game["matched"]}
    matched = {e: sum(game["matched"].get(e, 0) for game in games) for e in sorted(engines)}
    return {"real": sum(game["real"] for game in games), "matched": matched}


def _evidence(choices: Choices, engine: str, field: Sequence[Choices]) -> float:
    usual = min(max(_usual(engine, field) or 0, _LEAST_USUAL), _MOST_USUAL)
    matched = choices["matched"][engine]
    missed = choices["real"] - matched
    return matched * log10(_FOLLOWER / usual) + missed * log10((1 - _FOLLOWER) / (1 - usual))


def _usual(engine: str, field: Sequence[Choices]) -> float | None:
    """A game that was read before an engine was added has no count for it."""
    shares = [each["matched"][engine] / each["real"] for each in field if engine in each["matched"]]
    return median(shares) if len(shares) >= _FEWEST_PLAYERS else None


def _sentence(match: _Match, field: Sequence[Choices]) -> str:
    games = "this game" if match.games == 1 else f"{match.games} games, up to this one"
    matched, real = match.choices["matched"][match.engine], match.choices["real"]
    usual = _usual(match.engine, field)
    others = (
        "With too few others to compare that day, we assume that a typical player matches 50%."
        if usual is None
        else f"The day's typical player matched {usual:.0%}."
    )
    return (
        f"In {games}, {matched} of {real} real choices ({matched / real:.0%}) were just what "
        f"{name_of(match.engine)} would play, with no hint taken. {others}"
    )
