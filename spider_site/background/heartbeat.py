"""How a worker shows that it is doing its work: a row for the site, and a file for its machine."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from threading import Event, Thread
from typing import Self

from django.conf import settings
from django.db import Error, close_old_connections, connection
from django.utils import timezone

from spider_site.models import Heartbeat

CHORES, SEARCHES, BACKUPS = "chores", "searches", "backups"
BEAT_SECONDS = 5
STALE = timedelta(seconds=30)


def worker_states() -> dict[str, bool]:
    """Whether each worker that the site needs is doing its work."""
    now = timezone.now()
    fresh = Heartbeat.objects.filter(at__range=(now - STALE, now + STALE))
    well = set(fresh.values_list("worker", flat=True))
    needed = (CHORES, SEARCHES, BACKUPS) if settings.SPIDER_BACKUPS else (CHORES, SEARCHES)
    return {worker: worker in well for worker in needed}


def failing_workers() -> list[str]:
    return [worker for worker, is_well in worker_states().items() if not is_well]


def searches_file() -> Path:
    return settings.SPIDER_DATA_DIR / "searches-alive"


def touch_worker_file(*, with_searches: bool) -> None:
    """A command that runs both workers is well only while both are."""
    if not with_searches or time.time() - searches_file().stat().st_mtime < STALE.total_seconds():
        (settings.SPIDER_DATA_DIR / "worker-alive").touch()


class HeartbeatSender:
    """Beats while the worker's latest round went well, and was no longer ago than `patience`.

    It has a thread of its own, so that a long job is not taken for a dead worker.
    """

    def __init__(
        self, worker: str, patience: timedelta, touch: Callable[[], None] = lambda: None
    ) -> None:
        self._worker, self._patience, self._touch = worker, patience.total_seconds(), touch
        # Nothing beats before a round has ended, or a worker that dies at each start would.
        self._well_until = 0.0
        self._ended = Event()

    def __enter__(self) -> Self:
        Thread(target=self._run, daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self._ended.set()

    def report(self, is_well: bool) -> None:
        self._well_until = time.monotonic() + self._patience if is_well else 0

    def _run(self) -> None:
        pause = 0.0
        while not self._ended.wait(pause):
            is_well = time.monotonic() < self._well_until
            if is_well:
                self._beat()
            pause = BEAT_SECONDS if is_well else 0.1
        connection.close()

    def _beat(self) -> None:
        # A beat that fails is missed, which is the right thing to show.
        with suppress(Error, OSError):
            close_old_connections()
            Heartbeat(self._worker, timezone.now()).save()
            self._touch()
