"""Lets a long job pause for more urgent ones, and then go on from where it was."""

import time
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from threading import Event

from plumbing.jobs.queues import Interrupted
from plumbing.resilience import logging_failure

# Does one piece of work. False if there was none.
Task = Callable[[], bool]

LOOK_EVERY_SECONDS = 0.25

_pause = ContextVar[Callable[[], None]]("pause", default=lambda: None)


def run_most_urgent(
    tasks: Sequence[Task], stop: Event, on_done: Callable[[], None] = lambda: None
) -> bool:
    """Runs the first task that has work. False if none has. `on_done` follows any in a pause."""
    for place, task in enumerate(tasks):
        token = _pause.set(_pause_for(tasks[:place], stop, on_done))
        try:
            with logging_failure(task.__name__):
                if task():
                    return True
        finally:
            _pause.reset(token)
    return False


def give_way() -> None:
    """A long job calls this often, outside any transaction. Raises `Interrupted` on a stop."""
    _pause.get()()


def _pause_for(
    more_urgent: Sequence[Task], stop: Event, on_done: Callable[[], None]
) -> Callable[[], None]:
    looked_at = time.monotonic()

    def pause() -> None:
        nonlocal looked_at
        if time.monotonic() - looked_at >= LOOK_EVERY_SECONDS:
            while not stop.is_set() and run_most_urgent(more_urgent, stop, on_done):
                on_done()
            looked_at = time.monotonic()
        if stop.is_set():
            raise Interrupted

    return pause
