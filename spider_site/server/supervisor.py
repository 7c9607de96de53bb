"""Keeps a worker process running beside the web server."""

import logging
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

logger = logging.getLogger(__name__)

CHECK_SECONDS = 1
GRACE_SECONDS = 3


@contextmanager
def supervised(*arguments: str) -> Iterator[None]:
    """Run `spider worker ARGUMENTS` for the length of the block, restarting it if it dies."""
    stop = Event()
    thread = Thread(target=_supervise, args=(arguments, stop), name="supervisor")
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _supervise(arguments: tuple[str, ...], stop: Event) -> None:
    # -P keeps the current folder, which may hold anything, off the import path.
    command = [sys.executable, "-P", "-m", "spider_site", "worker", "--supervised", *arguments]
    while not stop.is_set():
        # The pipe closes when this process ends, even by kill -9, and the worker then leaves.
        # Its own process group spares it the terminal's Ctrl-C: stopping it is our job.
        with subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0) as worker:
            while not stop.wait(CHECK_SECONDS):
                if worker.poll() is not None:
                    logger.warning("The worker ended with code %s. Restarting.", worker.returncode)
                    break
            _end(worker)


def _end(worker: subprocess.Popen[bytes]) -> None:
    worker.terminate()
    try:
        worker.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        worker.kill()
