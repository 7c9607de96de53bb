"""A league's board on the socket."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from accounts.models import Token
from games.api import sockets
from games.challenges.actions.boards import settle_due
from games.leagues.live import LiveLeagueBoard
from tests.challenges.test_house import house_all
from tests.fairplay.support import finish
from tests.leagues.support import at, join
from tests.support import leaderboard, session_cookie


@pytest.fixture
def watch(site, league, daily):
    def open_socket(api=None, query=f"?league={league['id']}", **headers):
        if api:
            headers["Cookie"] = session_cookie(api)
        address = f"{site.replace('http', 'ws')}/ws/challenges/{daily.public_id}/{query}"
        return connect(address, proxy=None, additional_headers=headers)

    return open_socket


def names(socket):
    return [row["username"] for row in json.loads(socket.recv(10))["entries"]]


def await_names(socket, expected):
    while names(socket) != expected:
        pass


def test_members_hear_of_results_and_of_who_joins(
    watch, league, ada, bob, cleo, daily, monkeypatch
):
    monkeypatch.setattr("games.challenges.live.relay.POLL_SECONDS", 3600)
    finish(cleo, daily)
    with watch(Authorization=f"Token {Token.objects.issue(ada.user)}") as socket:
        assert names(socket) == []
        finish(bob, daily)
        await_names(socket, ["bob"])
        join(cleo, league)
        frame = json.loads(socket.recv(10))

    page = leaderboard(ada, daily, league=league["id"])
    assert (frame["version"], frame["entries"]) == (page["version"], page["entries"])
    assert frame["total"] == 2


def test_a_strangers_result_costs_it_no_read(watch, ada, cleo, daily, clock, monkeypatch):
    monkeypatch.setattr("games.challenges.live.relay.POLL_SECONDS", 0.05)
    reads, read = [], LiveLeagueBoard.read
    monkeypatch.setattr(LiveLeagueBoard, "read", lambda board: reads.append(1) or read(board))
    with watch(ada) as socket, watch(query="") as everyone:
        assert names(socket) == []
        finish(cleo, daily)
        await_names(everyone, ["cleo"])
        assert len(reads) == 1
        clock.move_to(daily.settles_at)
        settle_due()
        assert json.loads(socket.recv(10))["settled"]


def test_nobody_else_can_watch(watch, cleo):
    for outsider in ({}, {"api": cleo}, {"Authorization": "Token wrong"}):
        with pytest.raises(InvalidStatus, match="403"), watch(**outsider):
            pass


@pytest.mark.parametrize("end", ["removed", "closed", "logged out"])
def test_whoever_is_no_longer_let_in_hears_no_more(
    watch, league, ada, bob, daily, end, monkeypatch
):
    monkeypatch.setattr(sockets, "TRUSTED_SECONDS", 0 if end == "logged out" else 3600)
    with watch(bob) as socket:
        names(socket)
        if end == "removed":
            ada.post(at(league, "remove/"), {"username": "bob"})
        elif end == "closed":
            ada.delete(at(league))
        else:
            bob.logout()
        finish(ada, daily)
        with pytest.raises(ConnectionClosed):
            names(socket)


def test_the_house_arrives(watch, ada, daily, monkeypatch):
    monkeypatch.setattr("games.challenges.live.relay.POLL_SECONDS", 0.05)
    with watch(ada) as socket:
        assert json.loads(socket.recv(10))["house"] == []
        house_all()
        assert len(json.loads(socket.recv(10))["house"]) == 4
