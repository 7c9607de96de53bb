"""How background work runs.

Each chore asks the database what is due and does it, so a worker that was killed, or off for a
week, loses nothing. Chores are safe to repeat and to run in several workers.

A chore keeps each transaction to about 10 ms, and the loop makes it rest between them.
"""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from threading import Event, Thread
from typing import NamedTuple

from django.db import close_old_connections

from plumbing.pacing import pacing_writes
from plumbing.resilience import failures_so_far, note_failure

TICK_SECONDS = 0.5
TURN_SECONDS = 1
LONGEST_RETRY_SECONDS = 10


class Chore(NamedTuple):
    # True asks to run again without a pause. A long chore yields wherever others may have a turn.
    run: Callable[[], bool | Iterator[None] | None]
    every: float  # seconds
    retry: float | None = None  # after a failure

    @property
    def retry_seconds(self) -> float:
        return self.retry or min(self.every, LONGEST_RETRY_SECONDS)


def work(
    chores: Sequence[Chore], stop: Event, report: Callable[[bool], None] = lambda is_well: None
) -> None:
    """After each round, `report` hears whether every chore's latest turn went well."""
    due = dict.fromkeys(chores, 0.0)
    under_way: dict[Chore, Iterator[None]] = {}
    is_well: dict[Chore, bool] = {}
    with pacing_writes():
        while not stop.is_set():
            for chore in chores:
                if time.monotonic() >= due[chore] and not stop.is_set():
                    failures = failures_so_far()
                    has_more = _attempt(chore, under_way, stop)
                    is_well[chore] = failures_so_far() == failures
                    pause = chore.every if is_well[chore] else chore.retry_seconds
                    due[chore] = 0 if has_more else time.monotonic() + pause
            report(all(is_well.values()))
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


def _attempt(chore: Chore, under_way: dict[Chore, Iterator[None]], stop: Event) -> bool:
    """Give the chore one turn. True if it wants another."""
    turn_ends = time.monotonic() + TURN_SECONDS
    try:
        steps = under_way.pop(chore, None) or chore.run()
        if not isinstance(steps, Iterator):
            return bool(steps)
        for _ in steps:
            if stop.is_set() or time.monotonic() >= turn_ends:
                under_way[chore] = steps
                return True
        return False
    except Exception:
        note_failure(f"the chore {chore.run.__name__}, which will run again")
        return False
    finally:
        close_old_connections()
