from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction

from accounts.management.user_lookup import user_named
from accounts.models import User
from games.fairplay.access import appointed
from games.fairplay.actions.reviewers import GROUP, appoint, dismiss


class Command(BaseCommand):
    help = "Lets a player work at the review desk, with no other staff power."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--remove", action="store_true", help="take the role away")

    @transaction.atomic
    def handle(self, *args: Any, username: str, remove: bool, **options: Any) -> None:
        user = user_named(username)
        self.stdout.write(_remove(user) if remove else _add(user))


def _add(user: User) -> str:
    if user.suspended or not user.is_active:
        state = "suspended" if user.suspended else "not active"
        raise CommandError(f"{user} is {state}, and so could not open the desk.")
    appoint(user)
    return f"{user} is now a reviewer."


def _remove(user: User) -> str:
    was_one = user.groups.filter(name=GROUP).exists()
    if was_one:
        dismiss(user)
    if appointed().filter(pk=user.pk).exists():
        cause = "as a superuser" if user.is_superuser else "by another group or permission"
        raise CommandError(
            f"Nothing was changed: {user} can judge {cause}. Take that away under Users in /admin/."
        )
    return f"{user} is no longer a reviewer." if was_one else f"{user} was not a reviewer."
