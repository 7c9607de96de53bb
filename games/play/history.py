"""Reading a game's move log."""

from games.engine import Rules
from games.engine.cards import parse_cards
from games.engine.records import Record
from games.play.errors import Sealed
from games.play.models import Game


def record_of(game: Game) -> Record:
    deal = game.deal
    if deal.sealed:
        raise Sealed
    actions = tuple(game.moves.order_by("seq").values_list("action", flat=True))
    return Record(Rules(deal.rules), deal.suits, deal.public_seed, parse_cards(deal.cards), actions)
