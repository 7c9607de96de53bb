from games.play.errors import Conflict, Forbidden, LimitReached


class TooManyReports(LimitReached):
    code = "report_limit"


class OwnGame(Forbidden):
    code = "own_game"
    detail = "You cannot report your own game."


class OwnName(Forbidden):
    code = "own_name"
    detail = "You cannot report a league name of your own."


class DeclaredBot(Conflict):
    code = "declared_bot"
    detail = "This account says that it is a program, and ranks only among bots. That is allowed."


class CannotAppeal(Conflict):
    code = "cannot_appeal"


class CannotJudge(Conflict):
    """Its detail is for the reviewer."""

    code = "cannot_judge"
