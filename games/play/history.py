"""Reading a game's move log."""

from datetime import timedelta

from games.engine import Position, Rules, parse_action, position
from games.engine.cards import parse_cards
from games.engine.records import Record
from games.play.errors import Sealed
from games.play.models import Game


class Frame(Position):
    """One position of a replay."""

    action: str | None
    elapsed_ms: int


def frames(game: Game, start: int, end: int) -> list[Frame]:
    """The positions whose `seq` is at least `start` and below `end`."""
    if start > game.seq:
        return []
    state = game.deal.opening()
    found: list[Frame] = [] if start else [{**position(state), "action": None, "elapsed_ms": 0}]
    log = game.moves.filter(seq__lt=end - 1).order_by("seq")
    for action, at in log.values_list("action", "at"):
        state = state.apply(parse_action(action))
        if state.seq >= start:
            elapsed = (at - game.started_at) // timedelta(milliseconds=1)
            found.append({**position(state), "action": action, "elapsed_ms": elapsed})
    return found


def record_of(game: Game) -> Record:
    deal = game.deal
    if deal.sealed:
        raise Sealed
    actions = tuple(game.moves.order_by("seq").values_list("action", flat=True))
    return Record(Rules(deal.rules), deal.suits, deal.public_seed, parse_cards(deal.cards), actions)
