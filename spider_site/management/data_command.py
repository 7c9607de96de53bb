import signal
import sqlite3
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError


class DataCommand(BaseCommand):
    """A command that works on a site's whole database, and fails with one clear line."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        # Leaving by an exception is what removes half-written files.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            return super().execute(*args, **options)
        except (DatabaseError, sqlite3.Error) as error:
            # The later lines may quote a row.
            reason = str(error).partition("\n")[0]
            raise CommandError(f"The database failed: {reason}") from error
        except OSError as error:
            raise CommandError(error) from error
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None
