"""Keeps one bad row from blocking all the background work behind it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)

# The database is away, full or too busy. Its other errors are about one statement.
DATABASE_FAULTS = (OperationalError, InterfaceError)

_failures = ContextVar("failures", default=0)


@contextmanager
def logging_failure(what: object) -> Iterator[None]:
    """Log a failure and go on. A database that is away is no row's fault, and is raised."""
    try:
        yield
    except DATABASE_FAULTS:
        raise
    except Exception:
        note_failure(what)


def note_failure(what: object) -> None:
    """Call while handling its exception."""
    logger.exception("Could not finish %s", what)
    _failures.set(_failures.get() + 1)


def failures_so_far() -> int:
    """How often this thread has carried on, so that a worker can tell that it is failing."""
    return _failures.get()
