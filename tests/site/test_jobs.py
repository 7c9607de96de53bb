"""Queues and priorities, on a real database."""

from contextlib import closing, suppress
from datetime import timedelta
from threading import Event

import pytest
from django.db import OperationalError, connection

from plumbing.jobs import priorities, queues
from plumbing.jobs.priorities import give_way, run_most_urgent
from plumbing.jobs.queues import CLAIM, Interrupted, Queue, failed_jobs
from tests.harness.processes import eventually
from tests.support import at_once

pytestmark = pytest.mark.django_db(transaction=True)

QUEUE, URGENT = Queue("test", longest_delay=timedelta(minutes=5)), Queue("urgent")


def drain(fault=None):
    """The keys that were tried. With a fault, key 1 raises it."""
    tried = []

    def work(key):
        tried.append(key)
        if fault and key == 1:
            raise fault

    while QUEUE.run_next(work):
        pass
    return tried


def test_workers_share_the_jobs_and_do_each_once():
    def worker(_):
        with closing(connection):
            return drain()

    QUEUE.add(*range(60))

    assert sorted(key for keys in at_once(worker, range(4)) for key in keys) == list(range(60))


def test_a_job_that_always_fails_holds_up_no_other_and_comes_back_ever_later(clock):
    QUEUE.add(1, 2, 3)
    assert drain(ValueError) == [1, 2, 3]

    for minutes in (1, 2, 4, 5, 5):
        clock.shift(timedelta(minutes=minutes, seconds=-5))
        assert (drain(ValueError), failed_jobs().count()) == ([], 1)
        clock.shift(timedelta(seconds=5))
        QUEUE.add(4)
        assert drain(ValueError) == [4, 1]


def test_a_killed_workers_job_is_taken_up_when_its_claim_lapses(clock):
    QUEUE.add(1, 2)
    with suppress(SystemExit):
        drain(SystemExit)

    assert drain() == [2]
    clock.shift(CLAIM)
    assert drain() == [1]


@pytest.mark.parametrize(("fault", "order"), [(OperationalError, [2, 1]), (Interrupted, [1, 2])])
def test_an_outage_or_a_stop_hands_the_job_back_at_once(fault, order):
    QUEUE.add(1, 2)
    with pytest.raises(fault):
        drain(fault)

    assert drain() == order


def test_a_job_whose_statement_always_times_out_is_put_off():
    QUEUE.add(1)
    for _ in range(2):
        with pytest.raises(OperationalError):
            drain(OperationalError)

    assert (drain(), failed_jobs().count()) == ([], 1)


def test_a_job_that_keeps_killing_its_worker_shows_as_failing(clock):
    QUEUE.add(1)
    for _ in range(2):
        with suppress(SystemExit):
            drain(SystemExit)
        clock.shift(CLAIM)

    assert failed_jobs().count() == 1


def test_a_backlog_can_be_passed_over_until_its_turn(clock):
    QUEUE.add(1, behind=timedelta(minutes=1))
    assert not QUEUE.run_next(print, backlog=False)

    clock.shift(timedelta(minutes=1))
    assert QUEUE.run_next(print, backlog=False)


def test_a_long_job_renews_its_claim(monkeypatch):
    monkeypatch.setattr(queues, "CLAIM", timedelta(seconds=0.1))
    QUEUE.add(1)

    def work(key):
        claimed_until = QUEUE.jobs.get().due_at
        eventually(lambda: QUEUE.jobs.get().due_at > claimed_until, seconds=20)

    QUEUE.run_next(work)

    assert not QUEUE.jobs.exists()


def test_a_job_that_is_added_again_while_in_hand_runs_again_afterwards():
    QUEUE.add(1, 2)
    meanwhile = []

    def work(key):
        QUEUE.add(key)
        meanwhile.extend(drain())
        QUEUE.add(3)

    QUEUE.run_next(work)

    assert (meanwhile, drain()) == ([2], [1, 3])


def test_a_long_job_pauses_for_urgent_ones_and_goes_on(monkeypatch):
    monkeypatch.setattr(priorities, "LOOK_EVERY_SECONDS", 0)
    done = []

    def long_job(key):
        for step in range(2):
            done.append(f"step {step}")
            URGENT.add(10 + step)
            give_way()

    QUEUE.add(1)
    tasks = [lambda: 1 / 0, lambda: URGENT.run_next(done.append), lambda: QUEUE.run_next(long_job)]

    rounds = [run_most_urgent(tasks, Event(), lambda: done.append("beat")) for _ in range(2)]

    assert rounds == [True, False]
    assert done == ["step 0", 10, "beat", "step 1", 11, "beat"]
