import json
from dataclasses import replace

import pytest
from django.contrib.sessions.models import Session
from rest_framework.test import APIClient

from games.play import quota
from games.play.actions import starting
from games.play.models import Deal, Game
from tests.play.test_uploads import upload
from tests.support import enter, error_of, fetch, play, resign, send, start_practice

REFUSED = (429, "quota")


@pytest.fixture(autouse=True)
def small_quota(monkeypatch, clock):
    monkeypatch.setattr(quota, "ACTIONS", replace(quota.ACTIONS, per_account=40, per_address=45))


def new_game(api, **headers):
    return api.post("/api/v1/games/", {"suits": 1}, **headers)


def test_moves_stop_at_the_quota_lose_nothing_and_go_on_the_next_day(ada, clock):
    game = play(ada, start_practice(ada), ["deal", "undo"] * 10)
    refusal = send(ada, game, "deal")

    assert error_of(refusal) == REFUSED
    assert "40 moves a day in free play" in refusal.json()["detail"]
    assert 11.9 < int(refusal["Retry-After"]) / 3600 <= 12
    assert fetch(ada, game).json()["seq"] == 20
    assert send(ada, {**game, "seq": 19}, "undo").status_code == 200
    clock.shift(int(refusal["Retry-After"]))
    assert send(ada, game, "deal").status_code == 200


def test_a_ranked_game_is_not_counted(ada, daily):
    practice = play(ada, start_practice(ada), ["deal", "undo"] * 10)
    assert error_of(ada.post(f"/api/v1/games/{practice['id']}/hint/")) == REFUSED

    game = play(ada, enter(ada, daily), ["deal", "undo"] * 6)

    assert ada.post(f"/api/v1/games/{game['id']}/hint/").status_code == 200


def test_guests_at_one_address_share_a_quota_that_covers_their_sessions(db):
    answers = [new_game(APIClient()) for _ in range(10)]

    assert [answer.status_code for answer in answers] == [201] + [429] * 9
    assert "Log in" in answers[-1].json()["detail"]
    assert (Game.objects.count(), Deal.objects.count(), Session.objects.count()) == (1, 1, 5)
    assert new_game(APIClient(), REMOTE_ADDR="192.0.2.1").status_code == 201


def test_a_ranked_game_counts_once_it_is_far_too_long(ada, daily, monkeypatch):
    monkeypatch.setattr(quota, "FREE_IN_A_RANKED_GAME", 10)
    game = play(ada, enter(ada, daily), ["deal", "undo"] * 25)

    assert error_of(send(ada, game, "deal")) == REFUSED


def test_a_copy_counts_by_its_length_and_is_refused_before_it_is_replayed(ada, monkeypatch):
    def copy(length):
        actions = " ".join(["deal", "undo"] * (length // 2))
        return upload(ada, json.dumps({"suits": 1, "seed": "a", "actions": actions}))

    with monkeypatch.context() as patch:
        patch.delattr(starting, "unfold")
        assert error_of(copy(410)) == REFUSED
    assert copy(200).status_code == 201
    assert error_of(new_game(ada)) == REFUSED


def test_a_review_counts_once(ada):
    game = resign(ada, start_practice(ada))
    asked = [ada.post(f"/api/v1/games/{game['id']}/review/").status_code for _ in range(3)]

    assert asked == [202] * 3
    assert error_of(new_game(ada)) == REFUSED


def test_a_page_says_the_same(ada):
    start_practice(ada), start_practice(ada)
    page = ada.post("/practice/", {"suits": 1}, format="multipart")

    assert page.status_code == 429
    assert "40 moves a day in free play" in page.text
