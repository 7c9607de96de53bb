"""A worker shows signs of life only while it is doing its work."""

import os
import time
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from functools import partial
from threading import Event, Thread

import pytest
from django.db import connection

from plumbing.resilience import logging_failure
from spider_site.background import heartbeat, loop
from spider_site.background.heartbeat import CHORES, HeartbeatSender, failing_workers
from spider_site.background.loop import Chore, work
from tests.harness.processes import eventually

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def alive(monkeypatch, settings, tmp_path):
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", 0.05)
    monkeypatch.setattr(heartbeat, "STALE", timedelta(seconds=1))
    monkeypatch.setattr(loop, "TICK_SECONDS", 0.05)
    monkeypatch.setattr(loop, "LONGEST_RETRY_SECONDS", 0.05)
    settings.SPIDER_DATA_DIR = tmp_path
    return tmp_path / "worker-alive"


@contextmanager
def worker(chore, *, patience=60, with_searches=False):
    stop = Event()

    def run():
        touch = partial(heartbeat.touch_worker_file, with_searches=with_searches)
        with HeartbeatSender(CHORES, timedelta(seconds=patience), touch) as pulse:
            work([chore], stop, pulse.report)
        connection.close()

    thread = Thread(target=run)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def is_well():
    return CHORES not in failing_workers()


def is_stale(file):
    return time.time() - file.stat().st_mtime > 1


@pytest.mark.parametrize("handling", [nullcontext, logging_failure])
def test_a_chore_that_keeps_failing_stops_the_beat_until_it_works_again(alive, handling):
    is_broken = Event()

    def chore():
        with handling("a row"):
            assert not is_broken.is_set()

    with worker(Chore(chore, every=0.01)):
        eventually(lambda: is_well() and alive.exists())
        is_broken.set()
        eventually(lambda: not is_well() and is_stale(alive))
        is_broken.clear()
        eventually(lambda: is_well() and not is_stale(alive))


def test_an_hourly_chore_that_failed_is_soon_tried_again():
    failures = [OSError("for a moment")]

    def chore():
        if failures:
            raise failures.pop()

    with worker(Chore(chore, every=3600)):
        eventually(is_well)


def test_a_job_that_never_ends_stops_the_beat():
    is_stuck, release = Event(), Event()

    def chore():
        if is_stuck.is_set():
            release.wait()

    with worker(Chore(chore, every=0.01), patience=1):
        try:
            eventually(is_well)
            is_stuck.set()
            eventually(lambda: not is_well())
        finally:
            release.set()


def test_the_file_of_a_command_with_both_workers_needs_both(alive):
    searches = heartbeat.searches_file()
    searches.touch()
    os.utime(searches, (0, 0))

    with worker(Chore(lambda: None, every=0.01), with_searches=True):
        eventually(is_well)
        time.sleep(0.2)
        assert not alive.exists()
        eventually(lambda: searches.touch() or alive.exists())
