"""An account is deleted while a request names it. Each is held, in turn, at its worst moments."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from threading import Event
from types import SimpleNamespace

import pytest
from django.db import connection

from accounts.models import User
from games.fairplay.actions.judging import open_case
from games.fairplay.actions.reporting import report_league
from games.leagues.models import League
from games.profiles.actions import delete_account
from tests.fairplay.support import finish, make_reviewer
from tests.harness.processes import eventually
from tests.ladder.support import start as start_on_ladder
from tests.leagues.support import join, start
from tests.secrecy.routes import addresses
from tests.support import PASSWORD, resign

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock"),
]

A_LOCK_OR_WRITE = r"FOR (NO KEY )?UPDATE|^(INSERT|UPDATE|DELETE)"
# Who is held, and before which statement.
SCHEDULES = [
    ("request", A_LOCK_OR_WRITE),
    ("request", r"^(INSERT|UPDATE|DELETE)"),
    ("deletion", r"^SELECT .* FROM .leagues_league. .* FOR NO KEY UPDATE"),
    ("deletion", r'^DELETE FROM "accounts_user" '),
]
FORM = {"format": "multipart"}

# `gone` is being deleted. They run the league `theirs`, and are in `others`, which `other` runs.
BY_NAME = {
    "PUT /api/v1/players/{name}/follow/": {},
    "DELETE /api/v1/players/{name}/follow/": {},
    "GET /api/v1/players/{name}/": {},
    "GET /api/v1/players/{name}/games/": {},
    "GET /players/{name}/": {},
    "POST /players/{name}/follow/": {},
    "POST /players/{name}/unfollow/": {},
    "POST /leagues/{others}/members/{name}/remove/": {},
    "POST /leagues/{others}/members/{name}/hand-over/": {},
}
BY_ANOTHER = {
    **BY_NAME,
    "POST /api/v1/leagues/{others}/remove/": {"username": "{name}"},
    "POST /api/v1/leagues/{others}/hand-over/": {"username": "{name}"},
    "POST /api/v1/leagues/{others}/leave/": {},
    "DELETE /api/v1/leagues/{others}/": {},
    "POST /api/v1/leagues/{theirs}/report/": {},
    "POST /api/v1/games/{ranked}/report/": {"reason": "cheating"},
    "POST /api/v1/games/{rated}/report/": {"reason": "cheating"},
    "POST /api/v1/games/{rated}/coaching/": {},
}
BY_A_REVIEWER = {
    "POST /admin/fairplay/case/open/": {"name": "{name}"},
    "POST /admin/fairplay/case/{case}/": {"verdict": "bar", "note": "So."},
}
BY_THEMSELVES = {
    "DELETE /api/v1/leagues/{theirs}/": {},
    "PUT /api/v1/players/{other}/follow/": {},
    "POST /ladder/1/play/": {},
    "POST /accounts/password/change/": {
        "oldpassword": PASSWORD,
        **dict.fromkeys(("password1", "password2"), "another long phrase"),
    },
    "POST /api/v1/games/{rated}/review/": {},
}
ROUTES = {**BY_ANOTHER, **BY_A_REVIEWER, **BY_THEMSELVES}
# One for each kind of lock. The others are marked slow.
ONE_OF_EACH = {
    "PUT /api/v1/players/{name}/follow/",
    "DELETE /api/v1/leagues/{others}/",
    "POST /api/v1/games/{rated}/report/",
    "POST /accounts/password/change/",
}


def is_anyone_waiting():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )
        return cursor.fetchone()


def interleave(first, statement, second):
    """Holds `first` before that statement, until `second` has ended or is waiting for it."""
    held, released = Event(), Event()

    def hold(execute, sql, *arguments):
        if re.search(statement, sql):
            held.set()
            released.wait(60)
        return execute(sql, *arguments)

    def run(call, wrapper=lambda execute, *arguments: execute(*arguments)):
        with closing(connection), connection.execute_wrapper(wrapper):
            return call()

    with ThreadPoolExecutor(2) as pool:
        one = pool.submit(run, first, hold)
        eventually(lambda: held.wait(0.2) or one.done())
        two = pool.submit(run, second)
        eventually(lambda: two.done() or is_anyone_waiting())
        released.set()
        return one.result(), two.result()


def set_up(make_api, daily, number):
    gone, other = make_api(f"gone{number}"), make_api(f"other{number}")
    theirs, others = start(gone), start(other)
    join(other, theirs)
    join(gone, others)
    for api, league in ((other, theirs), (gone, others)):
        report_league(api.user, League.objects.get(public_id=league["id"]), "First.")
    names = {
        "name": gone.user.username,
        "other": other.user.username,
        "theirs": theirs["id"],
        "others": others["id"],
        "ranked": finish(gone, daily).game.public_id,
        "rated": resign(gone, start_on_ladder(gone))["id"],
        "case": open_case(gone.user).pk,
    }
    return SimpleNamespace(gone=gone, other=other, names=names)


def race(route, api, scene, held, statement):
    method, address = route.format(**scene.names).split()
    body = {key: value.format(**scene.names) for key, value in ROUTES[route].items()}
    options = {} if address.startswith("/api/") or method == "GET" else FORM

    def request():
        return getattr(api, method.lower())(address, body, **options).status_code

    def deletion():
        delete_account(scene.gone.user)

    if held == "request":
        return interleave(request, statement, deletion)[0]
    return interleave(deletion, statement, request)[1]


@pytest.mark.parametrize(
    "route",
    [
        pytest.param(route, marks=[] if route in ONE_OF_EACH else pytest.mark.slow)
        for route in ROUTES
    ],
)
def test_neither_the_request_nor_the_deletion_fails(route, make_api, daily):
    reviewer, numbers = make_reviewer(make_api), count()
    for held, statement in SCHEDULES[-1:] if route.startswith("GET") else SCHEDULES:
        scene = set_up(make_api, daily, next(numbers))
        api = scene.gone if route in BY_THEMSELVES else scene.other
        status = race(route, reviewer if route in BY_A_REVIEWER else api, scene, held, statement)
        assert status < 500, (held, statement)
        assert not User.objects.named(scene.names["name"]).exists()


def test_every_address_with_a_username_is_raced():
    class Values(dict):
        def __missing__(self, name):
            return ["{name}" if name == "username" else "{others}"]

    naming = {address for address in addresses(Values()) if "{name}" in address}

    assert naming == {route.split()[1] for route in BY_NAME}
