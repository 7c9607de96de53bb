"""The background work.

There is no queue. Each chore asks the database what is due and does it, so a worker that was
killed, or off for a week, loses nothing. Chores are safe to repeat and to run in several workers.
"""

import logging
import time
from collections.abc import Callable, Sequence
from threading import Event
from typing import NamedTuple

from django.contrib.sessions.backends.db import SessionStore
from django.db import close_old_connections

from games.challenges.actions import settle_due
from games.challenges.dailies import todays_dailies
from games.challenges.spares import restock
from games.play.guests import purge_abandoned

logger = logging.getLogger(__name__)

TICK_SECONDS = 1
MINUTE = 60
HOUR = 60 * MINUTE


class Chore(NamedTuple):
    run: Callable[[], object]
    every: float  # seconds


CHORES = (
    Chore(settle_due, every=1),
    Chore(restock, every=10),
    Chore(todays_dailies, every=10),
    Chore(purge_abandoned, every=MINUTE),
    Chore(SessionStore.clear_expired, every=HOUR),
)


def work(chores: Sequence[Chore], stop: Event) -> None:
    due = dict.fromkeys(chores, 0.0)
    while not stop.is_set():
        for chore in chores:
            if (now := time.monotonic()) >= due[chore]:
                due[chore] = now + chore.every
                _attempt(chore)
        stop.wait(TICK_SECONDS)


def _attempt(chore: Chore) -> None:
    try:
        chore.run()
    except Exception:
        logger.exception("The chore %s failed, and will run again", chore.run.__name__)
    finally:
        close_old_connections()
