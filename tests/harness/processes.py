"""Starting other programs, and waiting for what they do."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil

ROOT = Path(__file__).parents[2]
SPIDER = str(Path(sys.executable).with_name("spider"))


def environment(data_dir, **variables):
    """This process's, without anything that could lead to a real site."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("DJANGO_", "SPIDER_")) and not name.endswith("_URL")
    }
    # Without stored bytecode, each process would compile Django anew.
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)
    return {**inherited, "SPIDER_DATA_DIR": str(data_dir), **variables}


def eventually(probe, seconds=90):
    """The first true result of `probe`."""
    start = time.monotonic()
    while not (result := probe()):
        waited = time.monotonic() - start
        assert waited < seconds, "it never happened"
        # Ever less often, since asking takes a core from the work that is awaited.
        time.sleep(min(0.02 + waited / 10, 1))
    return result


@contextmanager
def running(command, log, is_ready, **options):
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output, **options) as process,
    ):
        try:
            await_start(process, log, is_ready)
            yield process
        finally:
            process.terminate()


def await_start(process, log, is_ready):
    def probe():
        assert process.poll() is None, log.read_text()
        return is_ready()

    # A new site compiles its solver first, at low priority.
    eventually(probe, seconds=300)


def answers(http, path="/healthz"):
    try:
        return http.get(path).status_code == 200
    except httpx.TransportError:
        return False


def children(pid):
    """Without multiprocessing's resource tracker, which ends only after its parent has."""
    return {child.pid for child in psutil.Process(pid).children() if not _is_tracker(child)}


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _is_tracker(process):
    try:
        return "multiprocessing.resource_tracker" in " ".join(process.cmdline())
    except psutil.NoSuchProcess:
        return False
