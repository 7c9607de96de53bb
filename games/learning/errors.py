from games.challenges.errors import NotReady
from games.engine import Refusal
from plumbing.translation import gettext_lazy as _


class NotAMove(Refusal):
    code = "not_a_move"
    detail = _("A puzzle has only moves. You cannot deal or undo in it.")


class LineTooLong(Refusal):
    code = "too_long"


class NoPuzzleReady(NotReady):
    detail = _("No new puzzle is ready yet. Try again in a few minutes.")
