import socket
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import httpx
import pytest

from games.play.models import Game
from spider_site.server import bridge, protocol
from tests.support import error_of

STALLED_UPLOAD = b"POST /api/v1/games/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 50\r\n\r\n{"


@pytest.fixture
def http(site):
    with httpx.Client(base_url=site, trust_env=False, timeout=10) as client:
        yield client


def stall(site, sent=STALLED_UPLOAD):
    address = urlsplit(site)
    connection = socket.create_connection((address.hostname, address.port), timeout=10)
    connection.sendall(sent)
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


@pytest.mark.parametrize("chunked", [False, True])
def test_a_request_that_offers_http_2_keeps_its_body(http, chunked):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    headers = {"Content-Type": "application/json", **offer}

    for suits in (4, 2):
        body = b'{"suits": %d}' % suits
        answer = http.post("/api/v1/games/", content=[body] if chunked else body, headers=headers)
        assert answer.json().get("suits") == suits


def test_offers_that_come_in_one_packet_with_their_bodies_are_each_answered(site):
    request = (
        b"POST /api/v1/games/ HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade%b\r\n"
        b"Upgrade: h2c\r\nContent-Type: application/json\r\nContent-Length: 12\r\n\r\n"
        b'{"suits": 4}'
    )
    with stall(site, request % b"" + request % b", close") as connection:
        assert connection.makefile("rb").read().count(b"HTTP/1.1 201") == 2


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


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\nHost: local"])
def test_a_connection_that_never_finishes_its_headers_is_dropped(site, monkeypatch, sent):
    monkeypatch.setattr(protocol, "HEADER_SECONDS", 0.1)

    with stall(site, sent) as connection, suppress(ConnectionResetError):
        assert connection.recv(100) == b""


def test_endless_headers_are_cut_off(site):
    with stall(site, b"GET / HTTP/1.1\r\nX: ") as connection, pytest.raises(ConnectionError):
        connection.sendall(b"x" * 50_000_000)
