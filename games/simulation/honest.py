"""Honest players. They choose from what is face up, and use only what the rules allow."""

from dataclasses import dataclass
from random import Random

from games.engine import Action, Command, GameState, Move, position, suggest
from games.simulation.greedy import useful_moves, way_to_deal
from games.simulation.scripts import Script, human_tempo, timed

_PATIENCE = 500  # actions


@dataclass(frozen=True)
class Habits:
    sloppiness: float = 2
    explores: float = 0  # how often a card is turned up and put back, to try another move first
    peeks: float = 0  # how often the next deal is looked at and taken back
    asks: float = 0  # how often a hint is taken and followed


CASUAL = Habits(sloppiness=4)
CAREFUL = Habits(sloppiness=1.5)
EXPLORER = Habits(explores=0.6)
PEEKER = Habits(explores=0.15, peeks=0.7)
HINT_TAKER = Habits(asks=0.3)


def play_honestly(opening: GameState, habits: Habits, random: Random) -> Script:
    """Until the game is won, or the player sees nothing more to do."""
    state, actions, hinted = opening, list[Action](), set[int]()
    while not state.is_over and state.seq < _PATIENCE:
        if random.random() < habits.asks and (planned := suggest(position(state))):
            chosen = [planned]
            hinted.add(state.seq)
        else:
            chosen = _by_eye(state, habits, random)
        if not chosen:
            break
        for action in chosen:
            state = state.apply(action)
        actions += chosen
    return timed(opening, actions, human_tempo(random), hinted)


def _by_eye(state: GameState, habits: Habits, random: Random) -> list[Action]:
    moves = useful_moves(state.table, habits.sloppiness, random)
    if not moves:
        return list(way_to_deal(state.table, random))
    if len(moves) == 1 and state.table.can_deal and random.random() < habits.peeks / 2:
        peek: list[Action] = [Command.DEAL, Command.UNDO]
        if not state.apply(Command.DEAL).is_over:
            return [*peek, moves[0]]
    if len(moves) > 1 and random.random() < habits.explores and _disappoints(state, moves[0]):
        return [moves[0], Command.UNDO, moves[1]]
    return [moves[0]]


def _disappoints(state: GameState, move: Move) -> bool:
    """Whether it turns up a card with nowhere to go. The player learns so by making the move."""
    table = state.apply(move).table
    is_turned = table.face_down < state.table.face_down
    return is_turned and all(other.source != move.source for other in table.legal_moves())
