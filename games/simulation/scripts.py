"""A simulated game, written out before it is played: each action and the wait before it."""

from collections.abc import Callable, Collection, Iterable
from random import Random
from typing import NamedTuple

from games.engine import Action, GameState
from games.engine.undos import unwind_undos


class TimedAction(NamedTuple):
    action: Action
    wait: float  # seconds
    hinted: bool = False


Script = list[TimedAction]
# The seconds that a player takes, given how many cards have just come up.
Tempo = Callable[[int], float]


def human_tempo(random: Random) -> Tempo:
    """A guess at people, not a measurement: uneven, and slower when there is more to read."""
    usual = random.uniform(0.9, 3.5)
    return lambda new_cards: usual * (1 + new_cards**0.5) * random.lognormvariate(0, 0.6)


def timed(
    opening: GameState, actions: Iterable[Action], tempo: Tempo, hinted: Collection[int] = ()
) -> Script:
    script, state, new_cards = [], opening, len(opening.table.columns)
    for action in actions:
        script.append(TimedAction(action, tempo(new_cards), state.seq in hinted))
        before, state = state, state.apply(action)
        new_cards = max(0, before.table.unseen - state.table.unseen)
    return script


def kept_actions(script: Script) -> list[Action]:
    """Those that no undo took back."""
    actions = [step.action for step in script]
    return [actions[seq] for seq in unwind_undos(actions).kept]


def duration(script: Script) -> float:
    return sum(step.wait for step in script)
