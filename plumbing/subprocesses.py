"""Long computations run in helper processes, where they cannot hold this one's interpreter."""

import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# So that a hint does not wait behind an upload and a password. Each starts when first needed.
HELPERS = 3
NICENESS = 10

_pool: ProcessPoolExecutor | None = None


def in_subprocess(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Calls a pure function, which needs no settings. With no pool, it runs in place."""
    global _pool
    if (pool := _pool) is None:
        return function(*args, **kwargs)
    try:
        return pool.submit(function, *args, **kwargs).result()
    except BrokenProcessPool:
        # A helper was killed, perhaps long ago, and its pool takes no more work.
        _pool = pool = _new_pool()
        return pool.submit(function, *args, **kwargs).result()


@contextmanager
def subprocess_pool() -> Iterator[None]:
    global _pool
    _pool = _new_pool()
    try:
        yield
    finally:
        pool, _pool = _pool, None
        pool.shutdown(cancel_futures=True)


def _new_pool() -> ProcessPoolExecutor:
    # A fork would keep every client's socket open.
    return ProcessPoolExecutor(HELPERS, get_context("spawn"), _start_helper)


def _start_helper() -> None:
    os.nice(NICENESS)
    # Ctrl-C reaches the whole process group, and requests in hand still need their answers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)
