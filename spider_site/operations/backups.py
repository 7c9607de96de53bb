"""A backup is a zip file of a manifest, the secret key, the guests and the database."""

import fcntl
import json
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management.base import CommandError
from django.db import Error, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from accounts.models import CacheEntry, UnsentMail
from games.challenges.models import SpareDeal
from plumbing.disk import DRAFT_PREFIX, private_file
from spider_site.models import Heartbeat, ProbeWrite
from spider_site.operations.databases import site_database
from spider_site.operations.guest_sessions import guest_sessions

FOLDER = "backups"
FORMAT = 1
MANIFEST = "manifest.json"
KEY = "secret-key"
GUESTS = "guests.json"
# What a backup can raise, besides a CommandError.
FAILURES = (Error, sqlite3.Error, OSError)

# The first three can hold a way in. Without the list of spares, not even an older release's restore
# deals them again. The last two are only about the running site.
_LEFT_OUT = (Session, UnsentMail, CacheEntry, SpareDeal, Heartbeat, ProbeWrite)
_TIME = "%Y%m%d-%H%M%S"
# Its time is that of the latest backup, wherever that was written.
_LATEST = "last-backup"


def backups_folder() -> Path:
    folder = settings.SPIDER_DATA_DIR / FOLDER
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def dated_name(prefix: str, moment: datetime) -> str:
    return f"{prefix}-{moment.astimezone(UTC):{_TIME}}.zip"


def dated_files(folder: Path, prefix: str) -> list[Path]:
    """Newest first."""
    return sorted(folder.glob(f"{prefix}-{'[0-9]' * 8}-{'[0-9]' * 6}.zip"), reverse=True)


def keep_newest(count: int, prefix: str, just_made: Path) -> None:
    # The new one stays even if a wrong clock has named others after it.
    others = [path for path in dated_files(just_made.parent, prefix) if path != just_made]
    for old in others[count - 1 :]:
        old.unlink()


def last_backup_at() -> datetime | None:
    with suppress(FileNotFoundError):
        return datetime.fromtimestamp((settings.SPIDER_DATA_DIR / _LATEST).stat().st_mtime, UTC)
    return None


def back_up_to_file(path: Path) -> None:
    with scratch_folder() as scratch, private_file(path) as file:
        _write(file, scratch)
    _note_success()


def back_up_to_stream(output: IO[bytes]) -> None:
    with scratch_folder() as scratch:
        _write(output, scratch)
    output.flush()
    _note_success()


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """In the data folder: /tmp may be small, and a file can be renamed into place from here.

    Its users take turns, so whatever is found in it was left by a kill or a power cut.
    """
    data = settings.SPIDER_DATA_DIR
    scratch, lock = data / "scratch", os.open(data, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        shutil.rmtree(scratch, ignore_errors=True)
        for draft in data.glob(f"{FOLDER}/{DRAFT_PREFIX}*"):
            draft.unlink()
        scratch.mkdir(mode=0o700)
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch)
    finally:
        os.close(lock)


def _write(output: IO[bytes], scratch: Path) -> None:
    migrations = MigrationRecorder(connection).applied_migrations()
    if not migrations:
        raise CommandError("There is no site to back up. Check SPIDER_DATA_DIR and DATABASE_URL.")
    manifest = {
        "format": FORMAT,
        "made_at": timezone.now().isoformat(timespec="seconds"),
        "database": connection.display_name,
        "migrations": sorted(migrations),
        "known_migrations": sorted(MigrationLoader(None).disk_migrations),
    }
    database = site_database()
    database.dump(scratch / database.file_name, [model._meta.db_table for model in _LEFT_OUT])
    (scratch / MANIFEST).write_text(json.dumps(manifest))
    (scratch / KEY).write_text(settings.SECRET_KEY)
    (scratch / GUESTS).write_text(json.dumps(guest_sessions()))
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        for name in (MANIFEST, KEY, GUESTS, database.file_name):
            # So that they are private when unzipped by hand, too.
            (scratch / name).chmod(0o600)
            archive.write(scratch / name, name)


def _note_success() -> None:
    marker, now = settings.SPIDER_DATA_DIR / _LATEST, timezone.now().timestamp()
    marker.touch()
    os.utime(marker, (now, now))
