from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from accounts import signup
from accounts.models import INVITE_DAYS, Invite

MAX_DAYS = 3650
MAX_USES = 10_000


class Command(BaseCommand):
    help = "Makes an invite and prints its link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--uses", type=int, default=1, help="how many may join (default 1)")
        parser.add_argument(
            "--days", type=int, default=INVITE_DAYS, help="days it lasts (default %(default)s)"
        )
        parser.add_argument("--note", default="", help="who it is for, shown in the admin")

    def handle(self, *args: Any, uses: int, days: int, note: str, **options: Any) -> None:
        if not 1 <= uses <= MAX_USES:
            raise CommandError(f"--uses must be from 1 to {MAX_USES}.")
        if not 1 <= days <= MAX_DAYS:
            raise CommandError(f"--days must be from 1 to {MAX_DAYS}.")
        invite = Invite(note=note, max_uses=uses, expires_at=timezone.now() + timedelta(days=days))
        try:
            invite.full_clean()
        except ValidationError as error:
            raise CommandError(f"--note: {' '.join(error.messages)}") from error
        invite.save()
        self.stdout.write(settings.SPIDER_PUBLIC_URL + invite.path)
        if not settings.SPIDER_PUBLIC_URL:
            self.stderr.write("Put the site's address in front: SPIDER_PUBLIC_URL is not set.")
        if not signup.needs_invite():
            self.stderr.write("Invites count only while the site runs with SPIDER_SIGNUP=invite.")
