"""Times are this process's CPU, which other work on the machine disturbs least."""

import time
from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def timed(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> tuple[T, float]:
    """What it returns, and the seconds that it took."""
    started = time.process_time()
    return work(*args, **kwargs), time.process_time() - started
