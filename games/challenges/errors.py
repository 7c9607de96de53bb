from games.engine import SpiderError


class Closed(SpiderError):
    code = "closed"
    detail = "This challenge has closed, so no new game can start."
    status = 409


class NotReady(SpiderError):
    code = "not_ready"
    detail = "The deals are still being prepared. Try again in a moment."
    status = 503
    retry_after = 5
