from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from accounts.management.named import user_named
from games.fairplay.actions.reviewers import appoint, dismiss


class Command(BaseCommand):
    help = "Lets a player work at the review desk, with no other staff power."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--remove", action="store_true", help="take the role away")

    def handle(self, *args: Any, username: str, remove: bool, **options: Any) -> None:
        user = user_named(username)
        (dismiss if remove else appoint)(user)
        self.stdout.write(f"{user} is {'no longer' if remove else 'now'} a reviewer.")
