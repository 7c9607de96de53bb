from games.engine import SpiderError
from games.play.errors import LimitReached


class TooManyReports(LimitReached):
    code = "report_limit"


class OwnGame(SpiderError):
    code = "own_game"
    detail = "You cannot report your own game."
    status = 403


class OwnName(SpiderError):
    code = "own_name"
    detail = "You cannot report a league name of your own."
    status = 403


class DeclaredBot(SpiderError):
    code = "declared_bot"
    detail = "This account says that it is a program, and ranks only among bots. That is allowed."
    status = 409


class CannotAppeal(SpiderError):
    code = "cannot_appeal"
    status = 409


class CannotJudge(SpiderError):
    """Its detail is for the reviewer."""

    code = "cannot_judge"
    status = 409
