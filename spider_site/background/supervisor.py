"""Keeps a worker process running beside this one."""

import logging
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

logger = logging.getLogger(__name__)

CHECK_SECONDS = 1
# Killing a worker loses nothing, so there is no need to wait long.
GRACE_SECONDS = 1


@contextmanager
def supervised(kind: str) -> Iterator[None]:
    """Run `spider worker --only KIND` for the length of the block, restarting it if it dies."""
    stop = Event()
    thread = Thread(target=_supervise, args=(kind, stop), name="supervisor")
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _supervise(kind: str, stop: Event) -> None:
    # -P keeps the current folder, which may hold anything, off the import path.
    command = [sys.executable, "-P", "-m", "spider_site", "worker", "--supervised", "--only", kind]
    while not stop.is_set():
        # The pipe closes when this process ends, even by kill -9, and the worker then leaves.
        # Its own process group spares it the terminal's Ctrl-C: stopping it is our job.
        with subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0) as worker:
            while not stop.wait(CHECK_SECONDS):
                if worker.poll() is not None:
                    logger.warning("Restarting the %s worker after exit %s", kind, worker.poll())
                    break
            _end(worker)


def _end(worker: subprocess.Popen[bytes]) -> None:
    worker.terminate()
    try:
        worker.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        worker.kill()
