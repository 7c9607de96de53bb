"""Keeps other `spider` processes running beside this one."""

import logging
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Event, Thread
from typing import NamedTuple

from prometheus_client.multiprocess import mark_process_dead

logger = logging.getLogger(__name__)

CHECK_SECONDS = 1


class ChildProcess(NamedTuple):
    arguments: tuple[str, ...]
    # Killing a worker loses nothing, so by default there is no need to wait long.
    grace_seconds: float = 1
    shared_files: tuple[int, ...] = ()


CHORES = ChildProcess(("worker", "--only", "chores"))
SEARCHES = ChildProcess(("worker", "--only", "searches"))


@contextmanager
def supervised(children: Sequence[ChildProcess], stop: Event) -> Iterator[None]:
    """Run the children until `stop` is set or the block ends, restarting any that dies."""
    threads = [Thread(target=_supervise, args=(child, stop)) for child in children]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def _supervise(child: ChildProcess, stop: Event) -> None:
    # -P keeps the current folder, which may hold anything, off the import path.
    command = [sys.executable, "-P", "-m", "spider_site", *child.arguments, "--supervised"]
    while not stop.is_set():
        # The pipe closes when this process ends, even by kill -9, and the child then leaves.
        # Its own process group spares it the terminal's Ctrl-C: stopping it is our job.
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, process_group=0, pass_fds=child.shared_files
        ) as process:
            while not stop.wait(CHECK_SECONDS):
                if (code := process.poll()) is not None:
                    logger.warning("Restarting `%s` after exit %s", " ".join(child.arguments), code)
                    break
            _end(process, child.grace_seconds)


def _end(process: subprocess.Popen[bytes], grace_seconds: float) -> None:
    process.terminate()
    try:
        process.wait(grace_seconds)
    except subprocess.TimeoutExpired:
        process.kill()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        mark_process_dead(process.pid)  # type: ignore[no-untyped-call]
