"""Refusals that come from the service and not from the rules."""

from games.engine import Malformed, Refusal, SpiderError
from games.play.models import Game

MAX_ACTIONS = 20_000


class TooLong(Refusal):
    code = "too_long"
    detail = f"A game stops at {MAX_ACTIONS:,} actions."


class NoUndo(Refusal):
    code = "no_undo"
    detail = "This kind of game has no undo."


class NoHints(Refusal):
    code = "no_hints"
    detail = "This kind of game has no hints."


class NoPause(Refusal):
    code = "no_pause"
    detail = "The clock of this kind of game does not stop."


class NoDelete(Refusal):
    code = "no_delete"
    detail = "A game that counts toward a board or a rating cannot be deleted."


class Stale(SpiderError):
    code = "stale"
    detail = "The game has moved on since that action was chosen."
    status = 409

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game


class Sealed(SpiderError):
    code = "sealed"
    detail = "This deal is secret until its challenge, or its ladder game, has ended."
    status = 403


class StillPlaying(SpiderError):
    code = "still_playing"
    status = 409


class NoSuchPosition(Malformed):
    code = "no_such_position"


class LimitReached(SpiderError):
    status = 429

    def __init__(self, detail: str, retry_after: int) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


class QuotaReached(LimitReached):
    code = "quota"


class Suspended(SpiderError):
    code = "suspended"
    detail = "This account is suspended. The Decisions page says why, and how to appeal."
    status = 403
