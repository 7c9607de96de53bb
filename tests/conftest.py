"""Fixtures for every test: players, today's dailies, a movable clock and a live site."""

import gc
import threading
import time
from datetime import UTC, datetime

import pytest
import time_machine
from django.core.management import call_command
from rest_framework.test import APIClient

from accounts.models import User
from games.challenges import days
from games.challenges.dailies import todays_dailies
from games.engine import read_suits
from plumbing.cache import fast_cache
from plumbing.subprocesses import in_subprocess
from spider_site.operations import health, metrics
from spider_site.server import lanes
from spider_site.server.web import listen, web_server
from tests.stock import stock
from tests.support import PASSWORD

pytest_plugins = ["tests.harness.emptying", "tests.harness.fixtures", "tests.harness.passes"]


def pytest_collection_finish():
    # All that is loaded by now stays, so the collector need not walk it again and again.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


@pytest.fixture(autouse=True)
def _empty_cache(monkeypatch):
    fast_cache.clear()
    monkeypatch.setattr(days, "_opened", None)


@pytest.fixture(autouse=True)
def _probe_in_the_tests_transaction(monkeypatch):
    """Another thread could not see its rows. tests/faults runs the probes as they are."""
    for module in (health, metrics):
        monkeypatch.setattr(module, "in_time", lambda question: question())


@pytest.fixture
def clock():
    """The server's clock, running from noon UTC on 2030-06-15. It has move_to and shift."""
    with time_machine.travel(datetime(2030, 6, 15, 12, tzinfo=UTC)) as traveller:
        yield traveller


@pytest.fixture
def make_user(db):
    def make(username, **fields):
        return User.objects.create_user(username, password=PASSWORD, **fields)

    return make


@pytest.fixture
def make_api(make_user):
    """An API client logged in by session as a new user, who is its `user`."""

    def make(username, **fields):
        api = APIClient()
        api.user = make_user(username, **fields)
        api.force_login(api.user)
        return api

    return make


@pytest.fixture
def ada(make_api):
    return make_api("ada")


@pytest.fixture
def bob(make_api):
    return make_api("bob")


@pytest.fixture
def guest(db):
    return APIClient()


@pytest.fixture
def dailies(db, clock):
    """Today's three challenges, with three days of spares behind them. WIN_LINE wins the first."""
    stock(count=4)
    return todays_dailies()


@pytest.fixture
def daily(dailies):
    return dailies[0]


@pytest.fixture(scope="session")
def _web_server(django_db_setup):
    call_command("collectstatic", interactive=False, verbosity=0)
    server = web_server()
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        # Or the first hint would wait for this to start, and a table might not wait so long.
        in_subprocess(read_suits, 1)
        yield server, f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def site(_web_server, transactional_db, monkeypatch):
    """The address of the real web server, which shares this test's database and clock."""
    server, address = _web_server
    # On a busy machine, a test's burst of requests must still all be served.
    for lane in (lanes.MOVES, lanes.PAGES, lanes.PROBES):
        monkeypatch.setattr(lane, "patience", 60)
    yield address
    # A request still running would write to the database while it is being emptied.
    deadline = time.monotonic() + 5
    while server.server_state.tasks and time.monotonic() < deadline:
        time.sleep(0.01)
