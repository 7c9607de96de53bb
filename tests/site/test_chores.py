"""Background work gives way: to moves, to other chores, and to a signal to stop."""

from contextlib import suppress
from datetime import timedelta
from threading import Event

import pytest
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.challenges.models import Challenge, Entry
from games.standings import actions as standings
from games.standings.models import Placing, Standing
from plumbing import pacing
from spider_site.background import loop
from spider_site.background.chores import CHORES, forget_expired_sessions
from spider_site.background.loop import Chore, work
from spider_site.operations.verification import differences
from tests.support import enter, play

pytestmark = pytest.mark.django_db(transaction=True)


class Stopwatch:
    """Stands in for `time`. It moves only when told to, and notes each sleep."""

    def __init__(self):
        self.now, self.rests = 0, []

    def monotonic(self):
        return self.now / 1000

    def sleep(self, seconds):
        self.rests.append(round(seconds * 1000))
        self.now += self.rests[-1] + 1
        assert not holds_a_transaction()


def holds_a_transaction():
    raw = connection.connection
    return raw.in_transaction if connection.vendor == "sqlite" else raw.info.transaction_status


@pytest.fixture
def stopwatch(monkeypatch):
    monkeypatch.setattr(pacing, "time", watch := Stopwatch())
    return watch


def rounds(chores, count=1, after_each=lambda: None):
    """Run the real loop until every chore has had that many turns."""
    stop, left = Event(), iter(range(count - 1))

    def end_of_round():
        after_each()
        if next(left, None) is None:
            stop.set()
        return True

    work([*(Chore(chore.run, every=0) for chore in chores), Chore(end_of_round, every=0)], stop)


def add_session(key, days=-1):
    Session.objects.create(session_key=key, expire_date=timezone.now() + timedelta(days=days))


def test_a_write_waits_twice_as_long_as_the_last_one_held_the_lock(stopwatch):
    def hold(key, milliseconds):
        with transaction.atomic():
            add_session(key)
            with transaction.atomic():
                stopwatch.now += milliseconds
                add_session(key * 2)

    def slowly(execute, *arguments):
        stopwatch.now += 4
        return execute(*arguments)

    def chore():
        hold("a", 10)
        hold("b", 30)
        stopwatch.now += 45  # other work counts as rest
        with connection.execute_wrapper(slowly):
            Session.objects.update(session_data="outside a transaction")
        hold("c", 60_000)
        hold("d", 0)

    rounds([Chore(chore, every=0)])
    hold("e", 10)
    hold("f", 10)

    assert stopwatch.rests == [20, 15, 8, 500]


def test_reads_never_wait_and_a_rollback_earns_a_rest_too(stopwatch):
    def chore():
        with suppress(ZeroDivisionError), transaction.atomic():
            add_session("a")
            stopwatch.now += 10
            raise ZeroDivisionError
        Session.objects.count()
        stopwatch.rests.append("read")
        add_session("b")

    rounds([Chore(chore, every=0)])

    assert stopwatch.rests == ["read", 20]


def test_an_idle_worker_only_reads(ada, daily, caplog):
    play(ada, enter(ada, daily), ["deal"])

    with CaptureQueriesContext(connection) as queries:
        rounds(CHORES)

    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert not caplog.records


def test_a_long_chore_takes_turns_and_the_site_is_sound_between_them(
    make_api, daily, clock, monkeypatch
):
    monkeypatch.setattr(loop, "TURN_SECONDS", 0)
    monkeypatch.setattr(standings, "BATCH", 1)
    for name in ("ada", "bob", "cyd"):
        api = make_api(name)
        play(api, enter(api, daily), ["d1c"])
    Challenge.objects.exclude(pk=daily.pk).delete()
    clock.move_to(daily.settles_at)
    progress = []

    def look():
        progress.append((Entry.objects.exclude(ended_at=None).count(), Placing.objects.count()))
        assert list(differences()) == []

    rounds(CHORES, 7, look)

    assert progress == [(1, 0), (2, 0), (3, 0), (3, 1), (3, 2), (3, 3), (3, 3)]
    assert Standing.objects.count() == 3 * 12
    assert not standings.dailies_to_add_up().exists()


def test_a_signal_to_stop_ends_the_turn_and_the_round():
    stop, done = Event(), []

    def long_chore():
        for step in range(5):
            done.append(step)
            if step == 1:
                stop.set()
            yield

    work([Chore(long_chore, every=1), Chore(lambda: done.append("next"), every=1)], stop)

    assert done == [0, 1]


def test_a_chore_that_fails_half_way_starts_over(monkeypatch, caplog):
    monkeypatch.setattr(loop, "TURN_SECONDS", 0)
    starts = []

    def fragile():
        starts.append(True)
        yield
        raise ZeroDivisionError

    rounds([Chore(fragile, every=0)], 3)

    assert len(starts) == 2
    assert "Could not finish the chore fragile" in caplog.text


def test_what_has_lapsed_goes_a_batch_at_a_time(monkeypatch):
    monkeypatch.setattr(pacing, "BATCH", 2)
    for key in "abc":
        add_session(key)
    add_session("live", days=1)

    turns = [(forget_expired_sessions(), Session.objects.count()) for _ in range(3)]

    assert turns == [(True, 2), (True, 1), (False, 1)]
