"""Copies a site from SQLite to PostgreSQL.

Rows stream from table to table as they are stored. No model is involved, so nothing is stamped
with a new time or refused as an edit, and PostgreSQL reads SQLite's times, booleans and JSON as is.
"""

import sqlite3
from pathlib import Path

import psycopg
from django.core.management.base import CommandError
from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.migrations.loader import MigrationLoader

from spider_site.operations.databases import (
    UNFINISHED_RESTORE,
    PostgreSQL,
    holds_data,
    sqlite_alone,
)
from spider_site.server.startup import migrate


def move_to_postgres(path: Path) -> int:
    """Returns the number of rows. Either all arrive or none does, and the file stays as it is."""
    with sqlite_alone(path) as source:
        _check_release(source)
        PostgreSQL().check_unused()
        if holds_data():
            raise CommandError("The database at DATABASE_URL has data. Give it an empty one.")
        migrate()
        tables = sorted(connection.introspection.django_table_names())
        with transaction.atomic(), connection.cursor() as target:
            # Migrating made permissions and groups, under other ids than the source's.
            target.execute(f"TRUNCATE {', '.join(map(connection.ops.quote_name, tables))}")
            rows = sum(_copy(table, source, target) for table in tables)
            _continue_sequences(source, target)
            target.execute("ANALYZE")
    return rows


def _check_release(source: sqlite3.Connection) -> None:
    if source.execute(
        "SELECT 1 FROM sqlite_master WHERE name = ?", [UNFINISHED_RESTORE]
    ).fetchone():
        raise CommandError("A restore of the SQLite site did not finish. Run it again first.")
    applied = set(source.execute("SELECT app, name FROM django_migrations"))
    if applied != set(MigrationLoader(None).disk_migrations):
        raise CommandError(
            "The SQLite file is from another release of Spider. With the newer of the two, "
            "run `spider migrate` without DATABASE_URL, and then this again."
        )


def _copy(table: str, source: sqlite3.Connection, target: CursorWrapper) -> int:
    quote = connection.ops.quote_name
    rows = source.execute(f"SELECT * FROM {quote(table)}")
    columns = ", ".join(quote(column[0]) for column in rows.description)
    try:
        with target.copy(f"COPY {quote(table)} ({columns}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
    except psycopg.Error as error:
        # The later lines quote the row.
        reason = str(error).partition("\n")[0]
        raise CommandError(f"Nothing was moved. PostgreSQL refused {table}: {reason}") from error
    return int(target.rowcount)


def _continue_sequences(source: sqlite3.Connection, target: CursorWrapper) -> None:
    """From the last id given and not the highest left, so that a deleted row's is never reused."""
    last_ids = dict(source.execute("SELECT name, seq FROM sqlite_sequence"))
    for sequence in connection.introspection.sequence_list():
        if last_id := last_ids.get(sequence["table"]):
            target.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [sequence["table"], sequence["column"], last_id],
            )
