"""What backing up, restoring and moving need from each kind of database."""

import os
import re
import sqlite3
import subprocess
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Protocol

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

from accounts.models import CacheEntry
from spider_site.models import Heartbeat, ProbeWrite

# Migrating or merely starting fills these, so rows in them do not make a site.
_NOT_A_SITE = {
    "auth_group",
    "auth_group_permissions",
    "auth_permission",
    "django_content_type",
    "django_migrations",
    *(model._meta.db_table for model in (CacheEntry, Heartbeat, ProbeWrite)),
}
# A table that a restore adds with the backup's own, and drops once it has made the site safe.
UNFINISHED_RESTORE = "unfinished_restore"
_MARK_UNFINISHED = f"CREATE TABLE IF NOT EXISTS {UNFINISHED_RESTORE} (id integer)"
_IN_USE = "Something else has the database open. Stop the site and its workers first."


class Database(Protocol):
    file_name: str

    def dump(self, path: Path, emptied: Collection[str]) -> None:
        """Write the database as it stood at one moment, without holding up the site.

        The `emptied` tables are written with no trace of their rows.
        """

    def check_unused(self) -> None: ...

    def replace_with(self, path: Path) -> None:
        """All or nothing, and with the table UNFINISHED_RESTORE. May use up the file."""


def site_database() -> Database:
    return PostgreSQL() if connection.vendor == "postgresql" else SQLite()


def holds_data() -> bool:
    with connection.cursor() as cursor:
        for table in set(connection.introspection.table_names(cursor)) - _NOT_A_SITE:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


@contextmanager
def sqlite_alone(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection that keeps out all others. Even an idle one, already open, refuses it."""
    with closing(sqlite3.connect(path, timeout=1, isolation_level=None)) as database:
        try:
            database.execute("PRAGMA locking_mode=EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise CommandError(_IN_USE) from error
            raise
        yield database


class SQLite:
    file_name = "database.sqlite3"

    def __init__(self) -> None:
        self._path = Path(connection.settings_dict["NAME"])

    def dump(self, path: Path, emptied: Collection[str]) -> None:
        with closing(sqlite3.connect(self._path, isolation_level=None)) as live:
            # A bad backup must not push out the good ones.
            if not _is_sound(live):
                raise CommandError(f"{self._path} is damaged. Restore it from an earlier backup.")
            # Unlike a copy of the pages, this leaves behind whatever was once deleted.
            live.execute("VACUUM INTO ?", [str(path)])
        with closing(sqlite3.connect(path, isolation_level=None)) as copy:
            copy.execute("PRAGMA secure_delete=ON")
            for (table,) in copy.execute("SELECT name FROM sqlite_master").fetchall():
                if table in emptied:
                    copy.execute(f"DELETE FROM {table}")

    def check_unused(self) -> None:
        connection.close()
        # A file too damaged to open is in nobody's use.
        with suppress(sqlite3.DatabaseError), sqlite_alone(self._path):
            pass

    def replace_with(self, path: Path) -> None:
        with closing(sqlite3.connect(path, isolation_level=None)) as copy:
            copy.execute(_MARK_UNFINISHED)
        connection.close()
        # Or SQLite would apply the old file's log to the new one.
        for suffix in ("-wal", "-shm"):
            Path(f"{self._path}{suffix}").unlink(missing_ok=True)
        path.replace(self._path)


class PostgreSQL:
    file_name = "database.sql"

    def dump(self, path: Path, emptied: Collection[str]) -> None:
        with closing(connection.copy()) as direct:
            direct.settings_dict |= settings.SPIDER_DIRECT_DATABASE or {}
            _check_unpooled(direct, "Point SPIDER_DIRECT_DATABASE_URL straight to PostgreSQL.")
            _check_pg_dump(direct)
            options = ["--no-owner", "--no-privileges", "--no-sync", f"--file={path}"]
            options += [f"--exclude-table-data={table}" for table in emptied]
            _run(direct, "pg_dump", *options)

    def check_unused(self) -> None:
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
                " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
            )
            in_use = cursor.fetchone()
        # Only now, or its second connection could be the one that is found.
        _check_unpooled(connection, "For this command, point it straight to PostgreSQL.")
        if in_use:
            raise CommandError(_IN_USE)

    def replace_with(self, path: Path) -> None:
        # Every table, or one that a later release added would be left to break its migration.
        tables = map(connection.ops.quote_name, connection.introspection.table_names())
        drops = [f"--command=DROP TABLE {table} CASCADE" for table in tables]
        # Terse, because a full error quotes the row, which may hold a seed.
        options = ["--no-psqlrc", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse"]
        # Or a notice for each dropped constraint would bury the error.
        quiet = "--command=SET client_min_messages = warning"
        # Before the file, which empties the search path.
        steps = [quiet, *drops, f"--command={_MARK_UNFINISHED}", f"--file={path}"]
        _run(connection, "psql", *options, "--single-transaction", *steps)


def _is_sound(database: sqlite3.Connection) -> bool:
    try:
        return database.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT:
            return False
        raise


def _check_unpooled(server: BaseDatabaseWrapper, advice: str) -> None:
    """pg_dump changes its session's settings, which a pooler would then hand to the site."""
    with closing(server.copy()) as other:
        ours, theirs, ours_again = (
            {each.cursor().execute("SELECT pg_backend_pid()").fetchone() for _ in range(2)}
            for each in (server, other, server)
        )
    if len(ours | ours_again) > 1 or ours & theirs:
        raise CommandError(f"DATABASE_URL leads to a pooler, such as PgBouncer. {advice}")


def _check_pg_dump(server: BaseDatabaseWrapper) -> None:
    """A newer one succeeds, but may write what this server cannot read back."""
    found = re.findall(r"\d+", _run(server, "pg_dump", "--version"))[0]
    wanted = server.get_database_version()[0]
    if int(found) != wanted:
        raise CommandError(
            f"pg_dump is version {found} and the server is {wanted}, so the backup might not "
            f"restore. On Debian: apt-get install postgresql-client-{wanted}, "
            f"and put /usr/lib/postgresql/{wanted}/bin first on PATH."
        )


def _run(server: BaseDatabaseWrapper, program: str, *options: str) -> str:
    # As `dbshell` connects: the password goes in the environment, where `ps` cannot show it.
    (_, *address), variables = server.client.settings_to_cmd_args_env(server.settings_dict, [])
    try:
        done = subprocess.run(
            [program, *options, "--no-password", *address],
            env={**os.environ, **(variables or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
    except FileNotFoundError as error:
        raise CommandError(
            f"{program} is not installed. On Debian: apt-get install postgresql-client"
        ) from error
    if done.returncode:
        raise CommandError(f"{program} failed, and nothing has changed:\n{done.stderr.strip()}")
    return done.stdout
