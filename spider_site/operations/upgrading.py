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
        path = backups.backups_folder() / backups.dated_name(PREFIX, timezone.now())
        backups.back_up_to_file(path)
    except (CommandError, *backups.FAILURES) as error:
        raise CommandError(
            f"The backup before the upgrade failed, so nothing was migrated.\n{error}\n"
            "Mend that, and start again. If you make backups in another way, make one now, "
            "and set SPIDER_BACKUPS=0."
        ) from error
    stdout.write(f"Backed the site up to {path} before upgrading it.\n")
    _delete_earlier_tries(path)


def _refuse_newer_data() -> None:
    if is_from_newer_release(MigrationRecorder(connection).applied_migrations()):
        raise CommandError(
            "A newer release of Spider has upgraded this database, and this one cannot run it. "
            f"Install that release again, or restore its {PREFIX} file from the backups folder."
        )


def _is_being_restored() -> bool:
    return UNFINISHED_RESTORE in connection.introspection.table_names()


def _delete_earlier_tries(latest: Path) -> None:
    """Or a migration that fails at each restart would fill the disk."""
    schema = _migrations_in(latest)
    for path in backups.dated_files(latest.parent, PREFIX):
        with suppress(BadZipFile, KeyError):
            if path != latest and _migrations_in(path) == schema:
                path.unlink()


def _migrations_in(backup: Path) -> object:
    with ZipFile(backup) as archive:
        return json.loads(archive.read(backups.MANIFEST))["migrations"]
