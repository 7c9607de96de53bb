"""Lets other writers in between the transactions of background work.

SQLite has one write lock, and those who want it poll instead of queueing. Short transactions
back to back would therefore shut them out as surely as one long one.
"""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

REST_PER_SECOND_HELD = 2
# A transaction that only waited for somebody else's lock can seem very long.
LONGEST_REST_SECONDS = 0.5
# Few enough to write in about 10 ms, even if each lies on a page of its own.
BATCH = 100


def pacing_writes() -> AbstractContextManager[None]:
    """Within this, a write first waits until the thread has rested from its last one."""
    return connection.execute_wrapper(_Pacer())


def delete_some(rows: QuerySet[Any]) -> bool:
    """Delete one batch. False if there was none."""
    batch = _batch_of(rows)
    return batch is not None and bool(batch.delete()[0])


def update_some(rows: QuerySet[Any], **changes: object) -> bool:
    """Update one batch, which must thereby leave `rows`. False if there was none."""
    batch = _batch_of(rows)
    return batch is not None and bool(batch.update(**changes))


def _batch_of(rows: QuerySet[Any]) -> QuerySet[Any] | None:
    # Found by a read, as a write takes the lock even if it finds nothing. The write checks again.
    keys = list(rows.values_list("pk", flat=True)[:BATCH])
    return rows.filter(pk__in=keys) if keys else None


class _Pacer:
    def __init__(self) -> None:
        self._held_since: float | None = None
        self._rested_at = 0.0

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if connection.in_atomic_block:
            self._hold()
            transaction.on_commit(self._release)
            return execute(sql, *arguments)
        self._release()  # in case the last transaction was rolled back
        if sql.startswith("SELECT"):
            return execute(sql, *arguments)
        if sql.startswith("BEGIN"):
            # This is where SQLite waits for the lock, which is not yet holding it.
            self._rest()
            return execute(sql, *arguments)
        self._hold()
        try:
            return execute(sql, *arguments)
        finally:
            self._release()

    def _hold(self) -> None:
        if self._held_since is None:
            self._rest()
            self._held_since = time.monotonic()

    def _release(self) -> None:
        if self._held_since is not None:
            now = time.monotonic()
            rest = min(REST_PER_SECOND_HELD * (now - self._held_since), LONGEST_REST_SECONDS)
            self._held_since, self._rested_at = None, now + rest

    def _rest(self) -> None:
        if (left := self._rested_at - time.monotonic()) > 0:
            time.sleep(left)
