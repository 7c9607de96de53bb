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


class NotHost(SpiderError):
    code = "not_host"
    detail = "Only the player who made a challenge can withdraw it."
    status = 403


class Entered(SpiderError):
    code = "entered"
    detail = "Somebody else has entered this challenge, so it cannot be withdrawn."
    status = 409


class TooManyChallenges(LimitReached):
    code = "challenge_limit"
