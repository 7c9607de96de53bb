import json
from contextlib import ExitStack
from socket import create_connection
from urllib.parse import urlsplit

import pytest
from django.db import transaction
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from games.challenges.actions.boards import settle_due
from games.challenges.live import stream
from games.challenges.live.relay import relay
from games.play.actions import playing
from games.play.players import Player
from tests.support import enter, leaderboard, play, resign


@pytest.fixture
def watch(site, daily):
    def open_socket(query="", challenge_id=daily.public_id, **options):
        address = site.replace("http", "ws")
        return connect(f"{address}/ws/challenges/{challenge_id}/{query}", proxy=None, **options)

    return open_socket


@pytest.fixture
def no_polling(monkeypatch):
    monkeypatch.setattr("games.challenges.live.relay.POLL_SECONDS", 3600)


def frame(socket, timeout=10):
    return json.loads(socket.recv(timeout))


def test_a_watcher_gets_the_board_on_connect_and_after_a_change(watch, ada, bob, daily, no_polling):
    resign(ada, enter(ada, daily))
    with watch() as socket:
        first = frame(socket)
        resign(bob, play(bob, enter(bob, daily), ["d1c"]))
        second = frame(socket)

    assert (first["type"], first["total"], second["total"]) == ("leaderboard", 1, 2)
    assert second["version"] > first["version"]
    assert second["entries"] == leaderboard(ada, daily)["entries"]


def test_the_pure_board_has_its_own_frames(watch, ada, daily):
    resign(ada, play(ada, enter(ada, daily), ["deal", "undo"]))

    with watch() as overall, watch("?board=pure") as pure:
        assert (frame(overall)["total"], frame(pure)["total"]) == (1, 0)


def test_a_burst_of_results_shares_frames(watch, make_api, daily, monkeypatch):
    monkeypatch.setattr(stream, "COALESCE_SECONDS", 1)
    players = [make_api(f"player-{n}") for n in range(10)]
    games = [enter(api, daily) for api in players]
    with watch() as socket:
        totals = [frame(socket)["total"]]
        for api, game in zip(players, games, strict=True):
            resign(api, game)
        while totals[-1] < 10:
            totals.append(frame(socket)["total"])

    assert totals == sorted(set(totals))
    assert len(totals) < 10


def test_a_crowd_all_hear_though_they_are_woken_a_few_at_a_time(watch, ada, daily, monkeypatch):
    monkeypatch.setattr(stream, "WATCHERS_AT_ONCE", 2)
    with ExitStack() as stack:
        leaver, *crowd = sockets = [stack.enter_context(watch()) for _ in range(6)]
        assert [frame(socket)["total"] for socket in sockets] == [0] * 6
        leaver.close()
        resign(ada, enter(ada, daily))

        assert [frame(socket)["total"] for socket in crowd] == [1] * 5


def test_a_result_is_announced_only_once_it_is_committed(transactional_db, ada, daily, monkeypatch):
    """Told any sooner, a feed would read the old board and sleep until its next poll."""
    game, announced = enter(ada, daily), []
    monkeypatch.setattr(relay, "announce", announced.append)

    with transaction.atomic():
        playing.resign(Player(ada.user), game["id"])
        transaction.set_rollback(True)
    assert announced == []

    with transaction.atomic():
        playing.resign(Player(ada.user), game["id"])
        assert announced == []
    assert announced == [f"challenge {daily.pk}"]


def test_a_change_nobody_announced_still_arrives(watch, ada, daily, clock, monkeypatch):
    monkeypatch.setattr("games.challenges.live.relay.POLL_SECONDS", 0.1)
    monkeypatch.setattr(relay, "announce", lambda topic: None)
    enter(ada, daily)
    with watch() as socket:
        frame(socket)
        clock.move_to(daily.settles_at)
        settle_due()
        while not (latest := frame(socket))["settled"]:
            pass

    assert latest["total"] == 1


def test_a_new_watcher_never_gets_an_outdated_snapshot(watch, ada, daily, no_polling, monkeypatch):
    monkeypatch.setattr(relay, "announce", lambda topic: None)
    with watch() as early:
        frame(early)
        resign(ada, enter(ada, daily))
        with watch() as late:
            assert frame(late)["total"] == 1


def test_our_own_origin_is_let_in(watch, site):
    with watch(origin=site) as socket:
        assert frame(socket)["total"] == 0


@pytest.mark.parametrize(
    "options",
    [
        {"origin": "https://elsewhere.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"query": "?board=best"},
        {"query": "deeper/"},
        {"challenge_id": "a" * 20},
        {"challenge_id": "%00"},
    ],
    ids=str,
)
def test_foreign_origins_and_wrong_addresses_are_refused(watch, options):
    with pytest.raises(InvalidStatus, match="403"), watch(**options):
        pass


def test_a_foreign_name_that_resolves_to_this_server_is_refused(site, daily):
    """Its page's origin and the Host header agree, but neither is ours."""
    address, server = f"ws://elsewhere.example/ws/challenges/{daily.public_id}/", urlsplit(site)
    with (
        create_connection((server.hostname, server.port)) as to_our_server,
        pytest.raises(InvalidStatus, match="403"),
        connect(address, sock=to_our_server, origin="http://elsewhere.example", proxy=None),
    ):
        pass


def test_a_watcher_who_sends_too_much_is_dropped(watch):
    with watch() as socket:
        frame(socket)
        socket.send("x" * 5000)
        with pytest.raises(ConnectionClosed, match="1009"):
            frame(socket)
