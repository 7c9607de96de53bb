import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils import timezone

from spider_site.management.data_command import DataCommand
from spider_site.operations import backups

_PREFIX = "spider"


class Command(DataCommand):
    help = "Writes the database and the secret key to one private file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "target",
            nargs="?",
            help="a new file, a folder to put a dated file in, or - for standard output; "
            "by default, the data folder's backups/",
        )
        parser.add_argument(
            "--keep", type=int, metavar="N", help="then delete all but the folder's N newest"
        )

    def handle(self, *args: Any, target: str | None, keep: int | None, **options: Any) -> None:
        target = target or str(backups.backups_folder())
        is_folder = target != "-" and Path(target).is_dir()
        if keep is not None and (keep < 1 or not is_folder):
            raise CommandError("--keep needs a number from 1 up, and a folder that exists.")
        if target == "-":
            if sys.stdout.isatty():
                raise CommandError("Standard output is a terminal. Send it to a file.")
            backups.back_up_to_stream(sys.stdout.buffer)
            return

        path = Path(target)
        if is_folder:
            path /= backups.dated_name(_PREFIX, timezone.now())
        if path.exists():
            raise CommandError(f"{path} already exists.")
        if not path.parent.is_dir() or (target.endswith("/") and not is_folder):
            raise CommandError(f"The folder for {target} does not exist.")
        backups.back_up_to_file(path)
        self.stdout.write(f"Wrote {path} ({path.stat().st_size:,} bytes).")
        if keep:
            backups.keep_newest(keep, _PREFIX, path)
