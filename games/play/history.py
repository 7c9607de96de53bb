"""Reading a game's move log."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from games.engine import GameState, Position, Record, Rules, parse_action, position
from games.engine.cards import parse_cards
from games.play.errors import Sealed
from games.play.models import Game


class Frame(Position):
    """One position of a replay."""

    action: str | None
    elapsed_ms: int


class Moment(NamedTuple):
    state: GameState
    action: str | None  # what led here
    at: datetime


def moments(game: Game, last_seq: int) -> Iterator[Moment]:
    """The game from its opening up to `last_seq`, rebuilt from the log."""
    state = game.deal.opening()
    yield Moment(state, None, game.started_at)
    log = game.moves.filter(seq__lt=last_seq).order_by("seq")
    for action, at in log.values_list("action", "at"):
        state = state.apply(parse_action(action))
        yield Moment(state, action, at)


def state_at(game: Game, seq: int) -> GameState:
    return next(moment.state for moment in moments(game, seq) if moment.state.seq == seq)


def frames(game: Game, start: int, end: int) -> list[Frame]:
    """The positions whose `seq` is at least `start` and below `end`."""
    if start > game.seq:
        return []
    return [
        _frame(state, action, at - game.started_at)
        for state, action, at in moments(game, end - 1)
        if state.seq >= start
    ]


def line_frames(state: GameState, actions: Iterable[str]) -> list[Frame]:
    """The positions of a line that nobody played, and so has no clock."""
    found = [_frame(state, None, timedelta())]
    for action in actions:
        state = state.apply(parse_action(action))
        found.append(_frame(state, action, timedelta()))
    return found


def record_of(game: Game) -> Record:
    deal = game.deal
    if deal.sealed:
        raise Sealed
    actions = tuple(game.moves.order_by("seq").values_list("action", flat=True))
    return Record(Rules(deal.rules), deal.suits, deal.public_seed, parse_cards(deal.cards), actions)


def _frame(state: GameState, action: str | None, elapsed: timedelta) -> Frame:
    return {**position(state), "action": action, "elapsed_ms": elapsed // timedelta(milliseconds=1)}
