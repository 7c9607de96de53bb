"""The kinds of cheat. Every action of theirs is legal."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from random import Random

from games.engine import Action, Command, GameState, Move, Refusal
from games.results.outcomes import merit, outcome_of
from games.simulation.scripts import Script, human_tempo, timed

Line = Sequence[Action]

_PADDING = 0.3  # the share of a copied line's moves that get something in front of them


class Cheat(StrEnum):
    INSTANT_BOT = "instant-bot"
    PACED_BOT = "paced-bot"
    SCOUT = "scout"
    COPIER = "copier"
    STOCK_PEEKER = "stock-peeker"
    FOLLOWER = "engine-follower"
    CHOOSER = "best-of-30"


def instantly(opening: GameState, line: Line, random: Random) -> Script:
    return timed(opening, line, lambda _: random.uniform(0.02, 0.15))


def like_a_person(opening: GameState, line: Line, random: Random) -> Script:
    """With the very timing of the honest players, so that pace cannot tell them apart."""
    return timed(opening, line, human_tempo(random))


def after_peeking(opening: GameState, line: Line, random: Random) -> Script:
    """Deals the whole stock and takes it back, after which no dealt card is a surprise."""
    state, deals = opening, 0
    while state.table.can_deal:
        state, deals = state.apply(Command.DEAL), deals + 1
    return like_a_person(opening, [*[Command.DEAL] * deals, *[Command.UNDO] * deals, *line], random)


def with_padding(opening: GameState, line: Line, random: Random) -> Script:
    """Disguised by undone moves, there-and-back moves and neighbours played in the other order."""
    state, ahead, actions = opening, list(line), list[Action]()
    while ahead:
        if random.random() < _PADDING and _is_same_play(state, ahead[:2], ahead[1::-1]):
            ahead[:2] = ahead[1::-1]
        wasted = _wasted(state, random) if random.random() < _PADDING else []
        for action in (*wasted, ahead.pop(0)):
            state = state.apply(action)
            actions.append(action)
    return like_a_person(opening, actions, random)


def _wasted(state: GameState, random: Random) -> Line:
    moves = list(state.table.legal_moves())
    random.shuffle(moves)
    there_and_back = ([move, Move(move.target, move.size, move.source)] for move in moves)
    undone: list[Line] = [[move, Command.UNDO] for move in moves]
    choices = [*there_and_back, *undone] if random.random() < 0.5 else undone
    return next((pair for pair in choices if _is_same_play(state, pair, [])), [])


def _is_same_play(state: GameState, one: Line, other: Line) -> bool:
    try:
        return state.apply_all(one).table == state.apply_all(other).table
    except Refusal:
        return False


def best_of(opening: GameState, lines: Iterable[Line]) -> Line:
    return max(lines, key=lambda line: (merit(outcome_of(opening.apply_all(line))), -len(line)))
