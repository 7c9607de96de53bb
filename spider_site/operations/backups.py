"""A backup is a zip file of a manifest, the secret key, and the database in its own format."""

import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from plumbing import disk
from spider_site.operations.databases import holds_data, site_database

FORMAT = 1
MANIFEST = "manifest.json"
KEY = "secret-key"

# All that zipfile and the manifest's reader raise for bytes that are not a backup.
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError)


@dataclass(frozen=True)
class Restored:
    made_at: str
    secret_key: str


def back_up(output: IO[bytes]) -> None:
    migrations = MigrationRecorder(connection).applied_migrations()
    if not migrations:
        raise CommandError("There is no site to back up. Check SPIDER_DATA_DIR and DATABASE_URL.")
    manifest = {
        "format": FORMAT,
        "made_at": timezone.now().isoformat(timespec="seconds"),
        "database": connection.display_name,
        "migrations": sorted(migrations),
    }
    database = site_database()
    with scratch_folder() as scratch:
        (scratch / MANIFEST).write_text(json.dumps(manifest))
        (scratch / KEY).write_text(settings.SECRET_KEY)
        database.dump(scratch / database.file_name)
        with ZipFile(output, "w", ZIP_DEFLATED) as archive:
            for name in (MANIFEST, KEY, database.file_name):
                # So that they are private when unzipped by hand, too.
                (scratch / name).chmod(0o600)
                archive.write(scratch / name, name)


def restore(backup: IO[bytes], *, overwrite: bool) -> Restored:
    database = site_database()
    with scratch_folder() as scratch:
        try:
            with ZipFile(backup) as archive:
                made_at = _check_manifest(archive)
                for name in (KEY, database.file_name):
                    # Reading a member to its end checks its checksum.
                    with archive.open(name) as member, private_file(scratch / name) as copy:
                        shutil.copyfileobj(member, copy)
        except _DAMAGE as error:
            raise CommandError(
                f"That file is damaged, or is not a backup ({error}). Nothing has changed."
            ) from error
        database.check_unused()
        if not overwrite and _may_hold_data():
            raise CommandError("This site already has data. To replace it all, add --overwrite.")
        database.replace_with(scratch / database.file_name)
        key = (scratch / KEY).replace(settings.SPIDER_DATA_DIR / KEY)
    _sync_folder(key.parent)
    return Restored(made_at, key.read_text())


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """In the data folder: /tmp may be small, and a file can be renamed into place from here."""
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=settings.SPIDER_DATA_DIR) as folder:
        yield Path(folder)


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read it, and it takes its name only once it is whole and on disk."""
    handle, draft = tempfile.mkstemp(prefix=".unfinished-", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            disk.sync(file.fileno())
        Path(draft).replace(path)
        _sync_folder(path.parent)
    finally:
        Path(draft).unlink(missing_ok=True)


def _check_manifest(archive: ZipFile) -> str:
    """Returns when the backup was made."""
    manifest = json.loads(archive.read(MANIFEST))
    known = MigrationLoader(None).disk_migrations
    if manifest["format"] != FORMAT or any(tuple(m) not in known for m in manifest["migrations"]):
        raise CommandError("That backup is from a newer release of Spider. Upgrade first.")
    if manifest["database"] != connection.display_name:
        advice = (
            "Restore it without DATABASE_URL, then run `spider move_to_postgres`."
            if connection.vendor == "postgresql"
            else "Set DATABASE_URL."
        )
        raise CommandError(f"That is a backup of a site on {manifest['database']}. {advice}")
    return str(manifest["made_at"])


def _may_hold_data() -> bool:
    try:
        return holds_data()
    except DatabaseError:
        return True


def _sync_folder(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        disk.sync(handle)
    finally:
        os.close(handle)
