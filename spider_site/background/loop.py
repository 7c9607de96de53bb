"""How background work runs.

There is no queue. Each chore asks the database what is due and does it, so a worker that was
killed, or off for a week, loses nothing. Chores are safe to repeat and to run in several workers.
"""

import logging
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from threading import Event, Thread
from typing import NamedTuple

from django.db import close_old_connections

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.5


class Chore(NamedTuple):
    run: Callable[[], bool | None]  # True asks to run again without a pause
    every: float  # seconds


def work(chores: Sequence[Chore], stop: Event) -> None:
    due = dict.fromkeys(chores, 0.0)
    while not stop.is_set():
        for chore in chores:
            if time.monotonic() >= due[chore]:
                due[chore] = 0 if _attempt(chore) else time.monotonic() + chore.every
        if all(due.values()):
            stop.wait(TICK_SECONDS)


def stop_event(supervised: bool) -> Event:
    """Set by Ctrl-C, by SIGTERM, and, if supervised, when the supervising process ends."""
    stop = Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    if supervised:
        Thread(target=_stop_with_parent, args=(stop,), daemon=True).start()
    return stop


def _stop_with_parent(stop: Event) -> None:
    # Unbuffered: a thread blocked inside sys.stdin would hold its lock at shutdown.
    os.read(sys.stdin.fileno(), 1)
    stop.set()


def _attempt(chore: Chore) -> bool | None:
    try:
        return chore.run()
    except Exception:
        logger.exception("The chore %s failed, and will run again", chore.run.__name__)
        return False
    finally:
        close_old_connections()
