from games.engine import SpiderError
from games.play.errors import LimitReached


class Closed(SpiderError):
    code = "closed"
    detail = "This challenge has closed, so no new game can start."
    status = 409


class NotReady(SpiderError):
    code = "not_ready"
    detail = "The deals are still being prepared. Try again in a moment."
    status = 503
    retry_after = 5


class NoRematch(SpiderError):
    code = "no_rematch"
    detail = "Only those who made or played a friend challenge can call a rematch."
    status = 403


class TooManyChallenges(LimitReached):
    code = "challenge_limit"
