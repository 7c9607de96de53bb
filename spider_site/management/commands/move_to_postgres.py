from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from spider_site.management.data_command import DataCommand
from spider_site.operations.moving import move_to_postgres


class Command(DataCommand):
    help = (
        "Copies the SQLite site in the data folder into the empty PostgreSQL database at "
        "DATABASE_URL. Stop the site first."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        source = settings.SPIDER_DATA_DIR / "spider.sqlite3"
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to move into.")
        if not source.exists():
            raise CommandError(f"There is no {source} to move. Check SPIDER_DATA_DIR.")
        rows = move_to_postgres(source)
        self.stdout.write(f"Copied {rows:,} rows. From now on, run the site with DATABASE_URL set.")
        self.stdout.write(f"{source} is as it was. Delete it once `spider verify` passes.")
