"""Asking the database how it is, without waiting for one that has stopped answering."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import OperationalError, close_old_connections, connection, transaction

from spider_site.models import ProbeWrite

T = TypeVar("T")

# Under the five seconds that health checks are usually given.
PATIENCE_SECONDS = 4
# More than any move writes. A smaller write could fit where a move does not.
_ROOM_BYTES = 64 * 1024

_asker = ThreadPoolExecutor(1, thread_name_prefix="probe")


def in_time(question: Callable[[], T]) -> T:
    """Raises a database error if the answer takes too long."""

    def ask() -> T:
        close_old_connections()
        return question()

    answer = _asker.submit(ask)
    try:
        return answer.result(PATIENCE_SECONDS)
    except TimeoutError:
        answer.cancel()
        raise OperationalError(f"no answer in {PATIENCE_SECONDS} seconds") from None


@transaction.atomic
def try_a_write() -> None:
    """Raises the database error that a move would meet."""
    if connection.vendor == "sqlite":
        ProbeWrite(1, os.urandom(_ROOM_BYTES)).save()
        return
    ProbeWrite.objects.bulk_create(
        [ProbeWrite(1, b"")], update_conflicts=True, unique_fields=["id"], update_fields=["filler"]
    )
    # An update reuses room. This spills to a temporary file, which needs room and is not logged.
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL work_mem = '64kB'")
        cursor.execute("SELECT count(*) FROM generate_series(1, 10000)")
