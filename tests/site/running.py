"""`spider serve` as an operator runs it: a process of its own, on a data folder of its own."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil

from tests.services import free_port

SPIDER = str(Path(sys.executable).with_name("spider"))


def environment(data_dir, **variables):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("DJANGO_", "SPIDER_")) and not name.endswith("_URL")
    }
    return {**inherited, "SPIDER_DATA_DIR": str(data_dir), **variables}


def spider(data_dir, *arguments, **variables):
    return subprocess.run(
        [SPIDER, *arguments],
        env=environment(data_dir, **variables),
        capture_output=True,
        text=True,
        timeout=120,
    )


def eventually(probe, seconds=90):
    """The first true result of `probe`."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return result


def children(pid):
    """Without multiprocessing's resource tracker, which ends only after its parent has."""
    return {child.pid for child in psutil.Process(pid).children() if not _is_tracker(child)}


def _is_tracker(process):
    try:
        return "multiprocessing.resource_tracker" in " ".join(process.cmdline())
    except psutil.NoSuchProcess:
        return False


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Site:
    def __init__(self, process, http, log):
        self.process, self.http, self.log = process, http, log

    def is_healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return self.http.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False


@contextmanager
def serving(data_dir, **variables):
    port = free_port()
    log = data_dir / f"serve-{port}.log"
    with (
        log.open("w") as output,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=20) as http,
        subprocess.Popen(
            [SPIDER, "serve", "--port", str(port)],
            env=environment(data_dir, **variables),
            stdout=output,
            stderr=output,
        ) as process,
    ):
        try:
            site = Site(process, http, log)
            eventually(site.is_healthy)
            yield site
        finally:
            process.send_signal(signal.SIGTERM)
