import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management.base import CommandParser

from spider_site.management.data_command import DataCommand
from spider_site.operations.backups import restore
from spider_site.settings import environment


class Command(DataCommand):
    help = "Puts back the database and the secret key from a backup. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="made by `spider backup`, or - for standard input")
        parser.add_argument("--overwrite", action="store_true", help="replace a site that has data")

    def handle(self, *args: Any, file: str, overwrite: bool, **options: Any) -> None:
        with _opened(file) as backup:
            restored = restore(backup, overwrite=overwrite)
        self.stdout.write(f"Restored the site as it was at {restored.made_at}.")
        if environment.text("SPIDER_SECRET_KEY") not in ("", restored.secret_key):
            self.stderr.write(
                "SPIDER_SECRET_KEY is not the backup's key, so everyone would be logged out. "
                f"Set it to the key in {settings.SPIDER_DATA_DIR / 'secret-key'}."
            )


@contextmanager
def _opened(file: str) -> Iterator[IO[bytes]]:
    if file != "-":
        with Path(file).open("rb") as backup:
            yield backup
        return
    # A zip file is read from its end, which a pipe cannot do.
    with tempfile.TemporaryFile(dir=settings.SPIDER_DATA_DIR) as copy:
        shutil.copyfileobj(sys.stdin.buffer, copy)
        yield copy
