import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils import timezone

from spider_site.management.data_command import DataCommand
from spider_site.operations.backups import back_up, private_file

_NAME = "spider-%Y%m%d-%H%M%S.zip"
_NAMES = f"spider-{'[0-9]' * 8}-{'[0-9]' * 6}.zip"


class Command(DataCommand):
    help = "Writes the database and the secret key to one private file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "target", help="a new file, a folder to put a dated file in, or - for standard output"
        )
        parser.add_argument(
            "--keep", type=int, metavar="N", help="then delete all but the folder's N newest"
        )

    def handle(self, *args: Any, target: str, keep: int | None, **options: Any) -> None:
        is_folder = target != "-" and Path(target).is_dir()
        if keep is not None and (keep < 1 or not is_folder):
            raise CommandError("--keep needs a number from 1 up, and a folder that exists.")
        if target == "-":
            if sys.stdout.isatty():
                raise CommandError("Standard output is a terminal. Send it to a file.")
            back_up(sys.stdout.buffer)
            return

        path = Path(target, timezone.now().strftime(_NAME)) if is_folder else Path(target)
        if path.exists():
            raise CommandError(f"{path} already exists.")
        if not path.parent.is_dir() or (target.endswith("/") and not is_folder):
            raise CommandError(f"The folder for {target} does not exist.")
        with private_file(path) as file:
            back_up(file)
        self.stdout.write(f"Wrote {path} ({path.stat().st_size:,} bytes).")
        if keep:
            # The new one stays even if a wrong clock has named others after it.
            for old in sorted(set(path.parent.glob(_NAMES)) - {path}, reverse=True)[keep - 1 :]:
                old.unlink()
