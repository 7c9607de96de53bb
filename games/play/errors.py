"""Refusals that come from the service and not from the rules."""

from games.engine import Refusal, SpiderError
from games.play.models import Game

MAX_ACTIONS = 20_000


class TooLong(Refusal):
    code = "too_long"
    detail = f"A game stops at {MAX_ACTIONS:,} actions."


class Stale(SpiderError):
    code = "stale"
    detail = "The game has moved on since that action was chosen."
    status = 409

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game


class Sealed(SpiderError):
    code = "sealed"
    detail = "This deal is secret until its challenge settles."
    status = 403
