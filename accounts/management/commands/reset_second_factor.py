from typing import Any

from allauth.mfa.models import Authenticator
from django.core.management.base import BaseCommand, CommandParser

from accounts.management.user_lookup import user_named


class Command(BaseCommand):
    help = "Removes a lost second factor, so that its owner can log in and set up a new one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = user_named(username)
        removed, _ = Authenticator.objects.filter(user=user).delete()
        self.stdout.write(f"{user} {'no longer has a' if removed else 'had no'} second factor.")
