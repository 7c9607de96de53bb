"""Honest players. They choose from what is face up, one move ahead, within the rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from games.engine import Action, Command, GameState, Move, position, suggest
from games.engine.cards import KING
from games.engine.table import Table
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
        return list(_way_to_deal(state.table, random))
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


def useful_moves(table: Table, sloppiness: float, random: Random) -> list[Move]:
    """Best first, as a player this sloppy sees it. Each one gains something, so none loop."""
    rated = [(worth + random.gauss(0, sloppiness), move) for worth, move in _rated(table)]
    return [move for _, move in sorted(rated, reverse=True)]


def _way_to_deal(table: Table, random: Random) -> Iterator[Action]:
    """Fills any empty columns, then deals. Yields nothing once the stock is gone."""
    while table.stock and not table.can_deal:
        gap = [len(column) for column in table.columns].index(0)
        source = random.choice([i for i, column in enumerate(table.columns) if len(column) > 1])
        move = Move(source, 1, gap)
        table, _ = table.move(move)
        yield move
    if table.stock:
        yield Command.DEAL


def _rated(table: Table) -> Iterator[tuple[float, Move]]:
    for source, column in enumerate(table.columns):
        size = column.movable
        if not size:
            continue
        head, left = column.face_up[-size], column.face_up[:-size]
        is_placed = bool(left) and head.fits_on(left[-1])
        uncovers = 0 if left else 6 - len(column.face_down) / 2
        for target, other in enumerate(table.columns):
            move = Move(source, size, target)
            if target == source or not other.accepts(head):
                continue
            if not other:
                if size < len(column) and not is_placed:
                    yield uncovers + 2 * (head.rank == KING) - 8, move
            elif head.follows(other.face_up[-1]):
                yield uncovers + head.rank / 2 + 10, move
            elif not is_placed:
                yield uncovers + head.rank / 2, move
