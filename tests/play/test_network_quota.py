"""More accounts at one address can store no more."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest
import time_machine

from games.api.limits import NEW_GAMES
from games.play import quota
from tests.support import enter, error_of, play, send, start_practice

REFUSED = (429, "quota")
ELSEWHERE = {"REMOTE_ADDR": "192.0.2.1"}


@pytest.fixture
def allow(monkeypatch, clock):
    def set_to(name, actions):
        monkeypatch.setattr(quota, name, replace(getattr(quota, name), per_address=actions))

    return set_to


def test_accounts_share_their_networks_quota_and_it_costs_nobody_a_place(ada, bob, daily, allow):
    allow("NETWORK_ACTIONS", 150)
    assert ada.post("/api/v1/ladder/", {"suits": 1}).status_code == 201

    refused = bob.post("/api/v1/ladder/", {"suits": 1})

    assert error_of(refused) == REFUSED
    assert "all the players on your network" in refused.json()["detail"]
    assert bob.get("/api/v1/players/bob/games/").json()["results"] == []
    assert play(bob, enter(bob, daily), ["deal", "undo"] * 10)["seq"] == 20
    assert bob.post("/api/v1/ladder/", {"suits": 1}, **ELSEWHERE).status_code == 201


def test_ranked_games_have_a_quota_of_their_own(ada, bob, daily, allow):
    allow("NETWORK_RANKED", 50)
    play(ada, enter(ada, daily), ["deal"])
    game = enter(bob, daily)

    assert error_of(send(bob, game, "deal")) == REFUSED
    assert send(bob, start_practice(bob), "deal").status_code == 200


@time_machine.travel(datetime(2030, 6, 15, tzinfo=UTC), tick=False)
def test_accounts_share_their_networks_rate_of_new_games(make_api):
    # Refused as invalid, which is quicker, and counts the same.
    def tries(api):
        return [api.post("/api/v1/ladder/", {}).status_code for _ in range(NEW_GAMES.per_account)]

    answers = [status for number in range(6) for status in tries(make_api(f"player{number}"))]

    assert answers == [400] * 300 + [429] * 60
