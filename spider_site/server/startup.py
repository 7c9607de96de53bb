"""What must be ready before a process serves or works. Many may start at the same moment."""

import fcntl
import logging
import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from spider_site.operations.upgrading import check_fit_to_run

logger = logging.getLogger(__name__)

# Any number that no other program on the database uses.
_TRY_LOCK = f"SELECT pg_try_advisory_xact_lock({0x5370_6964})"


def check_data_folder() -> None:
    """SQLite would open a read-only file without a word, and then fail every move."""
    paths = [settings.SPIDER_DATA_DIR]
    if connection.vendor == "sqlite":
        paths += [Path(f"{connection.settings_dict['NAME']}{end}") for end in ("", "-wal", "-shm")]
    for path in paths:
        if not os.access(path, os.W_OK) and path.exists():
            raise CommandError(f"SPIDER_DATA_DIR: this user cannot write to {path}.")


@contextmanager
def _turn_at_data_folder() -> Iterator[None]:
    with (settings.SPIDER_DATA_DIR / "start.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@contextmanager
def _turn_at_database() -> Iterator[None]:
    """Behind a pooler a lock can last only a transaction, so it has a connection to itself."""
    if connection.vendor != "postgresql":
        yield
        return
    with closing(connection.copy()) as holder, holder.cursor() as cursor:
        holder.set_autocommit(False)
        # Waiting inside the transaction could use up the pool that the migrations need.
        while not cursor.execute(_TRY_LOCK).fetchone()[0]:
            holder.rollback()
            logger.warning("Waiting for another process to finish migrating")
            time.sleep(1)
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield
        holder.rollback()


def migrate() -> None:
    with _turn_at_data_folder(), _turn_at_database():
        check_fit_to_run()
        call_command("migrate", interactive=False, verbosity=0)


def collect_static() -> None:
    with _turn_at_data_folder():
        # A power cut can leave a file empty, and Django takes one that exists for done.
        for path in settings.STATIC_ROOT.rglob("*"):
            if path.is_file() and not path.stat().st_size:
                path.unlink()
        call_command("collectstatic", interactive=False, verbosity=0)


def await_migrations(stop: Event) -> None:
    """For a worker that starts before any web process has migrated."""
    while not stop.is_set() and (reason := _why_not_ready()):
        logger.warning("Waiting for the database: %s", reason)
        stop.wait(2)


def _why_not_ready() -> str:
    try:
        check_fit_to_run()
        executor = MigrationExecutor(connection)
        pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    except DatabaseError as error:
        return str(error)
    finally:
        connection.close()
    return "it is not migrated yet, which `spider serve` does" if pending else ""
