"""Keeps one bad row from blocking all the background work behind it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)

# The database is away, full or too busy. Its other errors are about one statement.
DATABASE_FAULTS = (OperationalError, InterfaceError)


@contextmanager
def carrying_on(what: object) -> Iterator[None]:
    """Log a failure and go on. A database that is away is no row's fault, and is raised."""
    try:
        yield
    except DATABASE_FAULTS:
        raise
    except Exception:
        logger.exception("Could not finish %s", what)
