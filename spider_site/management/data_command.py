import signal
from typing import Any

from django.core.management.base import BaseCommand, CommandError


class DataCommand(BaseCommand):
    """A command that works on a site's whole database, and cleans up if it is stopped."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        # Leaving by an exception is what removes half-written files.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            return super().execute(*args, **options)
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None
