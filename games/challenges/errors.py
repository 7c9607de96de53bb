from games.play.errors import Conflict, Forbidden, LimitReached, TryLater


class Closed(Conflict):
    code = "closed"
    detail = "This challenge has closed, so no new game can start."


class NotReady(TryLater):
    code = "not_ready"
    detail = "The deals are still being prepared. Try again in a moment."
    retry_after = 5


class NoRematch(Forbidden):
    code = "no_rematch"
    detail = "Only those who made or played a friend challenge can call a rematch."


class NotHost(Forbidden):
    code = "not_host"
    detail = "Only the player who made a challenge can withdraw it."


class Entered(Conflict):
    code = "entered"
    detail = "Somebody else has entered this challenge, so it cannot be withdrawn."


class TooManyChallenges(LimitReached):
    code = "challenge_limit"
