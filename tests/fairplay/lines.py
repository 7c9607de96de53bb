"""Logs of one deal for the pure signals to read."""

from functools import cache
from random import Random

from games.engine import GameState, Rules, shuffle
from games.fairplay.signals.log import Log, Turn
from games.fairplay.signals.summaries import Summaries
from games.fairplay.signals.summary import summarise
from games.simulation.honest import CASUAL, play_honestly

OPENING = GameState.start(Rules.CLASSIC, shuffle("signals", 1))
HOUR = 3600


@cache
def line(player, after=()):
    """A face-up player's own way through the deal, from the end of a given start."""
    state = OPENING
    for action in after:
        state = state.apply(action)
    return (*after, *(step.action for step in play_honestly(state, CASUAL, Random(player))))


def log_of(actions, wait=2, hinted=()):
    turns = (Turn(action, wait * (seq + 1), seq in hinted) for seq, action in enumerate(actions))
    return Log(OPENING, tuple(turns))


def field_of(*logs, apart=HOUR):
    """Keys count from 0, in the order of starting."""
    games = {key: summarise(log) for key, log in enumerate(logs)}
    return Summaries(games, {key: key * apart for key in games}).indexed()
