"""Who plays a deal: each player's name, device and script."""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from random import Random
from typing import NamedTuple

from games.coach.advice import advisers
from games.coach.levels import PLANNER
from games.coach.params import SearchParams
from games.engine import GameState, Rules, shuffle
from games.fairplay.signals.luck import draws_for, luck_of
from games.results.outcomes import merit, outcome_of
from games.simulation import cheats, engines
from games.simulation.cheats import Cheat, Line
from games.simulation.honest import EXPLORER, Habits, play_honestly
from games.simulation.scripts import Script, kept_actions
from games.solver import DEFAULT, solve

SCOUTS_OTHER_NAME = "scouts-other-account"

_SCOUTING_TRIES = 8
_CHOOSERS_SHORTLIST = 7
_CHOOSERS_BOT = SearchParams(budget=200)
_WITH_A_SOLVER = {
    Cheat.INSTANT_BOT: cheats.instantly,
    Cheat.PACED_BOT: cheats.like_a_person,
    Cheat.STOCK_PEEKER: cheats.after_peeking,
}


class ScriptedPlayer(NamedTuple):
    name: str
    script: Script
    device: str


class ProvenDeal(NamedTuple):
    suits: int
    seed: str
    opening: GameState
    solution: Line


def proven_deal(suits: int, seconds: float, random: Random) -> ProvenDeal:
    while True:
        seed = random.randbytes(32).hex()
        opening = GameState.start(Rules.CLASSIC, shuffle(seed, suits))
        if line := solve(opening, seconds).line:
            return ProvenDeal(suits, seed, opening, line)


def honest_player(name: str, habits: Habits, deal: ProvenDeal, random: Random) -> ScriptedPlayer:
    return ScriptedPlayer(name, play_honestly(deal.opening, habits, random), device=name)


def cheating_players(
    kinds: Iterable[Cheat],
    deal: ProvenDeal,
    field: list[ScriptedPlayer],
    seconds: float,
    random: Random,
) -> Iterator[ScriptedPlayer]:
    """To be played in this order, after `field`. A cheat's solver searches for `seconds`."""
    opening = deal.opening
    for kind in kinds:
        if kind is Cheat.SCOUT:
            # The luckiest of several tries stands in for a patient search with undo.
            tries = (play_honestly(opening, EXPLORER, random) for _ in range(_SCOUTING_TRIES))
            scouted = _best(opening, tries)
            yield ScriptedPlayer(SCOUTS_OTHER_NAME, scouted, device=kind)
            script = cheats.like_a_person(opening, kept_actions(scouted), random)
        elif kind is Cheat.COPIER:
            source = _best(opening, (player.script for player in field))
            script = cheats.with_padding(opening, kept_actions(source), random)
        elif kind is Cheat.FOLLOWER:
            script = follower_script(PLANNER, opening, deal.suits, random)
        elif kind is Cheat.CHOOSER:
            line = cheats.best_of(opening, engines.blind_games(opening, deal.suits, random))
            script = cheats.like_a_person(opening, line, random)
        else:
            script = _WITH_A_SOLVER[kind](opening, _own_solution(deal, seconds, random), random)
        yield ScriptedPlayer(kind, script, device=kind)


def follower_script(engine: str, opening: GameState, suits: int, random: Random) -> Script:
    line = engines.following(opening, advisers(suits)[engine], random)
    return cheats.like_a_person(opening, line, random)


def lucky_chooser(deal: ProvenDeal, random: Random) -> ScriptedPlayer:
    """They play the luckiest of their best few games, so that a short demo catches them."""
    opening = deal.opening
    lines = engines.blind_games(opening, deal.suits, random, _CHOOSERS_BOT)
    best = nlargest(
        _CHOOSERS_SHORTLIST, lines, key=lambda line: merit(outcome_of(opening.apply_all(line)))
    )
    line = max(best, key=lambda line: luck_of(opening, line, draws_for(opening)))
    return ScriptedPlayer(Cheat.CHOOSER, cheats.like_a_person(opening, line, random), Cheat.CHOOSER)


def _own_solution(deal: ProvenDeal, seconds: float, random: Random) -> Line:
    """Each cheat searches in a style of their own, or all would play one line."""
    while True:
        if line := solve(deal.opening, seconds, style=DEFAULT.varied(random)).line:
            return line
        seconds += 0.1


def _best(opening: GameState, scripts: Iterable[Script]) -> Script:
    by_line = {tuple(step.action for step in script): script for script in scripts}
    return by_line[tuple(cheats.best_of(opening, by_line))]
