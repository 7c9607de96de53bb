"""Deleting an account."""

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


@transaction.atomic
def delete_account(user: User) -> None:
    """Ranked games stay, with no name on them, so that no board and nobody's points change."""
    if user.is_staff:
        raise StaffAccount
    user.lock()
    outlive_account(user)
    forget_player(user)
    leave_for_good(user)
    anonymise_entries(user)
    user.delete()
