"""What makes a migration safe: a backup first, and no data that this release cannot read."""

import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from spider_site.operations import backups
from spider_site.operations.databases import UNFINISHED_RESTORE, holds_data

PREFIX = "before-upgrade"
HALFWAY_PREFIX = "half-upgraded"


def is_from_newer_release(migrations: Iterable[tuple[str, ...]]) -> bool:
    return not set(migrations) <= set(MigrationLoader(None).disk_migrations)


def check_fit_to_run() -> None:
    _refuse_newer_data()
    if _is_being_restored():
        raise CommandError(
            "A restore of this site did not finish. Run `spider restore` again, with --overwrite."
        )


def before_migrating(plan: list[Any], stdout: IO[str] = sys.stdout, **kwargs: object) -> None:
    """Receives `pre_migrate`. What it raises stops the migration before its first step."""
    _refuse_newer_data()
    if not plan or not settings.SPIDER_BACKUPS or _is_being_restored() or not holds_data():
        return
    try:
        path = _back_up()
    except (CommandError, *backups.FAILURES) as error:
        raise CommandError(
            f"The backup before the upgrade failed, so nothing was migrated.\n{error}\n"
            "Mend that, and start again. If you make backups in another way, make one now, "
            "and set SPIDER_BACKUPS=0."
        ) from error
    stdout.write(f"Backed the site up to {path} before upgrading it.\n")


def _refuse_newer_data() -> None:
    if is_from_newer_release(MigrationRecorder(connection).applied_migrations()):
        raise CommandError(
            "A newer release of Spider has upgraded this database, and this one cannot run it. "
            f"Install that release again, or restore its {PREFIX} file from the backups folder."
        )


def _is_being_restored() -> bool:
    return UNFINISHED_RESTORE in connection.introspection.table_names()


def _back_up() -> Path:
    """A migration that fails is tried at each start, which must not fill the disk."""
    folder = backups.backups_folder()
    earlier, began_with = _earlier_try(folder)
    applied = set(MigrationRecorder(connection).applied_migrations())
    # The older release can restore only the first try's, which therefore keeps its name.
    is_halfway = earlier is not None and began_with != applied
    path = folder / backups.dated_name(HALFWAY_PREFIX if is_halfway else PREFIX, timezone.now())
    backups.back_up_to_file(path)
    if is_halfway:
        backups.keep_newest(1, HALFWAY_PREFIX, path)
    elif earlier and earlier != path:
        earlier.unlink()
    return path


def _earlier_try(folder: Path) -> tuple[Path | None, set[tuple[str, ...]]]:
    """The backup that this same release made, and the migrations that had been applied then."""
    known = set(MigrationLoader(None).disk_migrations)
    for path in backups.dated_files(folder, PREFIX):
        with suppress(BadZipFile, KeyError), ZipFile(path) as archive:
            manifest = json.loads(archive.read(backups.MANIFEST))
            if set(map(tuple, manifest["known_migrations"])) == known:
                return path, set(map(tuple, manifest["migrations"]))
    return None, set()
