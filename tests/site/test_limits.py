import json
from collections import defaultdict
from dataclasses import replace

import httpx
import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.core.cache import caches
from django.utils import timezone
from rest_framework.test import APIClient
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from games.api.games import GamesView
from games.api.hints import HintView
from games.api.limits import EXPORTS, NEW_GAMES
from games.api.moves import MovesView
from games.api.records import PlayOnView
from games.api.replays import PositionsView
from games.play import quota
from games.play.models import Game
from plumbing import limits
from plumbing.redis_cache import ResilientRedisCache
from spider_site.server import sockets
from tests.secrecy.routes import addresses
from tests.services import free_port
from tests.support import PASSWORD, at_once, browser_of, error_of, fetch, send, start_practice


@pytest.fixture(autouse=True)
def still_clock(clock):
    """So that no test straddles two windows."""
    with time_machine.travel(timezone.now().replace(second=15, microsecond=0), tick=False) as still:
        yield still


@pytest.fixture
def tighten(monkeypatch):
    def to(allowed, view, method="POST"):
        handler = getattr(view, method.lower())
        limit = replace(handler.limit, per_account=allowed, per_address=allowed)
        monkeypatch.setattr(handler, "limit", limit)

    return to


def new_game(api, **headers):
    return api.post("/api/v1/games/", {"suits": 1}, **headers)


def test_a_limit_is_per_account_changes_nothing_and_says_when_it_lifts(
    ada, bob, tighten, still_clock
):
    tighten(1, MovesView)
    game = send(ada, start_practice(ada), "deal").json()
    refusal = send(ada, game, "undo")

    assert (error_of(refusal), refusal["Retry-After"]) == ((429, "throttled"), "45")
    assert fetch(ada, game).json()["seq"] == 1
    assert send(bob, start_practice(bob), "deal").status_code == 200
    still_clock.shift(45)
    assert send(ada, game, "undo").status_code == 200


@pytest.mark.parametrize(
    ("view", "route", "status"), [(HintView, "hint", 200), (PlayOnView, "play-on", 201)]
)
def test_costly_routes_have_limits_of_their_own(ada, tighten, view, route, status):
    tighten(1, view)
    path = f"/api/v1/games/{start_practice(ada)['id']}/{route}/"

    assert [ada.post(path).status_code for _ in range(2)] == [status, 429]


def test_the_practice_page_shares_the_apis_limit(ada):
    for _ in range(NEW_GAMES.per_account):
        new_game(ada)
    page = ada.post("/practice/", {"suits": 1}, format="multipart")

    assert (page.status_code, page["Retry-After"]) == (429, "45")


def test_a_burst_cannot_slip_past_a_limit(site, tighten):
    tighten(20, GamesView)
    with httpx.Client(base_url=site, trust_env=False, timeout=60) as http:
        answers = at_once(lambda _: http.post("/api/v1/games/", json={"suits": 1}), range(40))

    assert sorted(answer.status_code for answer in answers) == [201] * 20 + [429] * 20
    assert Game.objects.count() == 20


@pytest.mark.parametrize(("proxies", "allowed"), [(0, 1), (1, 2)])
def test_a_forged_forwarded_header_buys_nothing(db, settings, tighten, proxies, allowed):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    tighten(1, GamesView)
    # Two real clients, each of which forges what comes before the proxy's own entry.
    chains = [f"198.51.100.{n}, 203.0.113.{n % 2}" for n in range(6)]

    answers = [new_game(APIClient(), HTTP_X_FORWARDED_FOR=chain) for chain in chains]

    assert [answer.status_code for answer in answers].count(201) == allowed


def test_the_switch_lifts_every_limit(ada, settings, tighten):
    tighten(0, GamesView)
    settings.SPIDER_RATE_LIMITS = False

    assert new_game(ada).status_code == 201


def test_without_redis_limits_and_log_ins_carry_on(ada, settings, tighten, monkeypatch):
    monkeypatch.setattr(ResilientRedisCache, "resting_until", 0)
    nobody = f"redis://127.0.0.1:{free_port()}"
    fast = {"BACKEND": "plumbing.redis_cache.ResilientRedisCache", "LOCATION": nobody}
    settings.CACHES = {**settings.CACHES, "fast": fast}
    caches["fast"].clear()
    tighten(1, GamesView)

    token = APIClient().post("/api/v1/auth/token/", {"username": "ada", "password": PASSWORD})

    assert token.status_code == 200
    assert [new_game(ada).status_code for _ in range(2)] == [201, 429]


@pytest.mark.parametrize(
    ("name", "value"),
    [("OPEN_PER_ADDRESS", 1), ("CONNECTS", replace(sockets.CONNECTS, per_address=1))],
)
def test_an_address_has_only_so_many_sockets(site, daily, monkeypatch, name, value):
    monkeypatch.setattr(sockets, name, value)
    address = f"{site.replace('http', 'ws')}/ws/challenges/{daily.public_id}/"

    with connect(address, proxy=None) as first:
        with pytest.raises(InvalidStatus, match="403"), connect(address, proxy=None):
            pass
        assert json.loads(first.recv(10))["total"] == 0


def test_an_ipv6_network_counts_as_one_address(db, tighten):
    tighten(1, GamesView)
    addresses = ["2001:db8:0:1::1", "2001:db8:0:1::2", "2001:db8:0:2::1", "::ffff:192.0.2.1"]

    answers = [new_game(APIClient(), REMOTE_ADDR=address) for address in [*addresses, "192.0.2.1"]]

    assert [answer.status_code for answer in answers] == [201, 429, 201, 201, 429]


def every_address():
    return sorted(set(addresses(defaultdict(lambda: ["1"], app_label=["play"]))) - {"/livez"})


@pytest.mark.parametrize("visitor", ["guest", "ada"])
def test_every_route_has_a_limit(request, visitor, monkeypatch):
    api = request.getfixturevalue(visitor)
    monkeypatch.setattr(limits, "count_up", lambda *_: 10**9)

    unlimited = [
        f"{method} {address}"
        for address in [*every_address(), "/no/such/page/"]
        for method in ("GET", "HEAD", "POST", "PUT", "DELETE")
        if api.generic(method, address, HTTP_ACCEPT="application/json").status_code != 429
    ]

    assert unlimited == []
    assert api.get("/livez").status_code == 200


def test_no_route_lets_a_visitor_store_a_session_past_the_quota(dailies, monkeypatch):
    monkeypatch.setattr(quota, "ACTIONS", replace(quota.ACTIONS, per_address=0))

    for address in every_address():
        APIClient().get(address)
        APIClient().post(address, {"suits": 1})

    assert not Session.objects.exists()


def test_head_counts_as_get(ada, tighten):
    tighten(0, PositionsView, "GET")

    assert ada.head(f"/api/v1/games/{start_practice(ada)['id']}/positions/").status_code == 429


def test_files_are_limited_by_their_size_on_both_routes(ada):
    def post(route, kib):
        file = b'{"suits": 1, "seed": "a"}'.ljust(kib * 1024)
        return ada.generic("POST", route, file, "application/json").status_code

    assert [post("/records/contents/", 500) for _ in range(5)] == [200] * 4 + [429]
    assert [post("/api/v1/records/", kib) for kib in (49, 48)] == [429, 201]


def test_counting_in_advance_allows_exactly_the_limit_and_starts_afresh(still_clock, monkeypatch):
    limit, trips = limits.Limit("test", per_account=25, per_address=0, at_once=10), []
    count_up = limits.count_up
    monkeypatch.setattr(limits, "count_up", lambda *sum_: trips.append(sum_) or count_up(*sum_))

    assert [limit.spend_as(1) for _ in range(20)] == [0] * 20
    assert len(trips) == 2
    assert [limit.spend_as(1) for _ in range(6)] == [0] * 5 + [45]
    still_clock.shift(60)
    assert limit.spend_as(1) == 0


def test_a_page_says_how_long_an_hourly_limit_lasts(ada):
    for _ in range(EXPORTS.per_account):
        EXPORTS.spend_as(ada.user.pk)

    page = browser_of(ada).get("/accounts/data/download/")

    assert (page.status_code, page["Retry-After"]) == (429, "3585")
    assert "Wait 60 minutes, then try again." in page.text
