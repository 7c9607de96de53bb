import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import pytest

from games.play.models import Game
from spider_site.server import bridge
from tests.support import error_of

STALLED_UPLOAD = b"POST /api/v1/games/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 50\r\n\r\n{"


@pytest.fixture
def http(site):
    with httpx.Client(base_url=site, trust_env=False, timeout=10) as client:
        yield client


def stall(site):
    address = urlsplit(site)
    connection = socket.create_connection((address.hostname, address.port), timeout=10)
    connection.sendall(STALLED_UPLOAD)
    return connection


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_may_be_64_kib_and_no_more(http, chunked):
    def post(size):
        body = b'{"suits": 1}'.ljust(size)
        content = iter([body[:100], body[100:]]) if chunked else body
        headers = {"Content-Type": "application/json"}
        return http.post("/api/v1/games/", content=content, headers=headers)

    assert post(64 * 1024).status_code == 201
    assert error_of(post(64 * 1024 + 1)) == (413, "too_large")
    assert Game.objects.count() == 1


def test_stalled_uploads_hold_up_nobody(site, http, dailies):
    with ExitStack() as stalled:
        for _ in range(20):
            stalled.enter_context(stall(site))
        assert http.get("/healthz").status_code == 200


def test_a_stalled_upload_is_given_up_on(site, monkeypatch):
    monkeypatch.setattr(bridge, "BODY_TIMEOUT_SECONDS", 0.1)

    with stall(site) as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 408")


def test_a_foreign_host_is_refused(http, dailies):
    assert http.get("/api/v1/daily/", headers={"Host": "elsewhere.example"}).status_code == 400
