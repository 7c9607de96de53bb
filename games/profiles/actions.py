"""What changes an account for good."""

from django.db import transaction

from accounts.models import User
from games.challenges.actions.results import anonymise_entries
from games.engine import SpiderError
from games.fairplay.actions.sanctions import outlive_account
from games.leagues.actions.membership import leave_for_good
from games.play.actions.keeping import forget_player


class StaffAccount(SpiderError):
    code = "staff_account"
    detail = "A staff account cannot be deleted. Have its staff status removed first."
    status = 409


class AlreadyRanked(SpiderError):
    code = "already_ranked"
    detail = (
        "This account has started a ranked or ladder game, so it cannot become a bot. "
        "Make a new account for the program."
    )
    status = 409


@transaction.atomic
def declare_bot(user: User) -> None:
    """Before its first entry, so that no result ever has to change boards."""
    if not user.lock_and_reread().bot and user.entries.exists():
        raise AlreadyRanked
    user.bot = True
    user.save(update_fields=["bot"])


@transaction.atomic
def delete_account(user: User) -> None:
    """Ranked games stay, with no name on them, so that no board and nobody's points change."""
    if user.is_staff:
        raise StaffAccount
    user.lock()
    # First, so that no move is still under way in a ladder game when its entry goes.
    forget_player(user)
    outlive_account(user)
    leave_for_good(user)
    anonymise_entries(user)
    user.delete()
