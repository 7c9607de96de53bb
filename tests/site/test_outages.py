"""Wherever in a request the database fails, the answer is a 503."""

from contextlib import contextmanager
from itertools import count
from unittest.mock import patch

import pytest
from django.db import OperationalError, transaction
from django.db.backends.utils import CursorWrapper
from rest_framework.test import APIClient
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from games.api import sockets
from tests.support import PASSWORD, enter, error_of

pytestmark = pytest.mark.sqlite

# Whoever sends it is an admin, and has a game in the first of today's dailies.
REQUESTS = [
    ("POST", "/api/v1/challenges/{other_daily}/play/", {}, 201),
    ("POST", "/api/v1/games/{game}/moves/", {"seq": 0, "action": "deal"}, 200),
    ("POST", "/api/v1/games/{game}/resign/", {}, 200),
    ("GET", "/", {}, 200),
    ("GET", "/games/{game}/", {}, 200),
    ("GET", "/nowhere/", {}, 404),
    ("GET", "/admin/", {}, 200),
    ("POST", "/accounts/reauthenticate/", {"password": PASSWORD}, 302),
]


@contextmanager
def failing_after(statements, *, lasting=False):
    """Yields the statements that failed. Whatever was written is then undone."""
    sent, failed, execute = count(), [], CursorWrapper._execute

    def fail(cursor, sql, *arguments):
        # The test's own transaction must outlive the fault.
        if "SAVEPOINT" in sql or next(sent) < statements or (failed and not lasting):
            return execute(cursor, sql, *arguments)
        failed.append(sql)
        raise OperationalError("server closed the connection unexpectedly")

    with transaction.atomic(), patch.object(CursorWrapper, "_execute", fail):
        yield failed
        transaction.set_rollback(True)


@pytest.mark.parametrize(("method", "route", "data", "status"), REQUESTS)
def test_a_fault_at_any_statement_is_a_503(make_api, dailies, caplog, method, route, data, status):
    admin = make_api("ada", is_staff=True, is_superuser=True)
    path = route.format(game=enter(admin, dailies[0])["id"], other_daily=dailies[1].public_id)
    is_api = path.startswith("/api/")

    for statements in count():
        client = APIClient(raise_request_exception=False, headers={"Accept": "*/*"})
        client.force_login(admin.user)
        with failing_after(statements) as failed:
            send = getattr(client, method.lower())
            answer = send(path, data, format="json" if is_api else "multipart")
        if not failed:
            break
        assert (answer.status_code, answer.get("Retry-After")) == (503, "2"), failed[0]
        if is_api:
            assert error_of(answer) == (503, "unavailable")
        else:
            assert "not working just now" in answer.text

    assert statements > 1
    assert answer.status_code == status
    assert "Traceback" not in caplog.text


def test_the_page_for_an_outage_needs_no_database(ada):
    ada.raise_request_exception = False
    with failing_after(0, lasting=True):
        answer = ada.get("/nowhere/")

    assert (answer.status_code, "not working just now" in answer.text) == (503, True)


def test_a_fault_in_a_sockets_handshake_is_a_503(site, monkeypatch):
    def away(challenge_id):
        raise OperationalError("connection refused")

    monkeypatch.setattr(sockets, "find_challenge", away)
    with pytest.raises(InvalidStatus) as refusal:
        connect(f"{site.replace('http', 'ws')}/ws/challenges/any/", proxy=None)

    answer = refusal.value.response
    assert (answer.status_code, answer.headers.get("Retry-After")) == (503, "2")


def test_another_error_is_still_a_500_with_its_traceback(guest, monkeypatch, caplog):
    monkeypatch.setattr("games.challenges.dailies._stored", lambda day: 1 / 0)
    guest.raise_request_exception = False
    answer = guest.get("/")

    assert (answer.status_code, "Something went wrong" in answer.text) == (500, True)
    assert "ZeroDivisionError" in caplog.text


def test_the_metrics_report_a_fault_and_are_no_503(guest, settings):
    settings.SPIDER_METRICS_TOKEN = "let-me-in"
    with failing_after(0, lasting=True):
        answer = guest.get("/metrics", HTTP_AUTHORIZATION="Bearer let-me-in")

    assert (answer.status_code, "spider_database_up 0.0" in answer.text) == (200, True)
