from django.utils.translation import gettext as _

from games.play.errors import Conflict, Forbidden, LimitReached


class TooManyReports(LimitReached):
    code = "report_limit"


class OwnGame(Forbidden):
    code = "own_game"

    def __init__(self) -> None:
        super().__init__(_("You cannot report your own game."))


class OwnName(Forbidden):
    code = "own_name"

    def __init__(self) -> None:
        super().__init__(_("You cannot report a league name of your own."))


class DeclaredBot(Conflict):
    code = "declared_bot"

    def __init__(self) -> None:
        super().__init__(_("This account is a bot, so a program is allowed to play for it."))


class CannotAppeal(Conflict):
    code = "cannot_appeal"


class CannotJudge(Conflict):
    """Its detail is for the reviewer."""

    code = "cannot_judge"
