import json

import pytest
from django.db import OperationalError

from games.play.actions import playing
from games.play.models import Deal, Game, StoredMove
from tests.support import error_of, fetch, send, start_practice

pytestmark = pytest.mark.sqlite

SURROGATE = "\ud800"


def post(api, path, body, content_type="application/json"):
    text = body if isinstance(body, (str, bytes)) else json.dumps(body)
    return api.generic("POST", f"/api/v1/{path}", text, content_type)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ('{"seq": 0, "action": ', "malformed_json"),
        ("[]", "malformed_json"),
        ("null", "malformed_json"),
        ('{"seq": NaN, "action": "deal"}', "malformed_json"),
        (b'{"action": "\xff"}', "malformed_json"),
        pytest.param("[" * 30_000, "malformed_json", id="deep"),
        pytest.param('{"seq": ' + "9" * 5000 + "}", "malformed_json", id="endless number"),
        pytest.param('{"input": ' + "[" * 21 + "]" * 21 + "}", "invalid", id="deep field"),
        ("", "invalid"),
        ({"action": "deal"}, "invalid"),
        ({"seq": 0}, "invalid"),
        *(
            ({"seq": seq, "action": "deal"}, "invalid")
            for seq in (None, "0", False, 0.0, [0], {}, -1, 10**30)
        ),
        *(
            ({"seq": 0, "action": action}, "malformed_action")
            for action in (7, True, ["deal"], "", "DEAL", "deal\n", "a1b\0", "a\u0661b", SURROGATE)
        ),
        ({"seq": 0, "action": "deal", "think_ms": 10**12}, "invalid"),
        ({"seq": 0, "action": "deal", "input": SURROGATE}, "invalid"),
        ({"seq": 0, "action": "deal", "input": {"a": 1}}, "invalid"),
    ],
    ids=ascii,
)
def test_a_malformed_move_is_a_coded_400_and_changes_nothing(ada, body, code):
    game = start_practice(ada)

    assert error_of(post(ada, f"games/{game['id']}/moves/", body)) == (400, code)
    assert (StoredMove.secret_rows.count(), Game.objects.get().seq) == (0, 0)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "suits"),
        *(({"suits": suits}, "suits") for suits in (3, True, [1], "one", SURROGATE)),
        *(({"suits": 1, "rules": rules}, "rules") for rules in ("vegas", 1, [], SURROGATE)),
        *(
            ({"suits": 1, "seed": seed}, "seed")
            for seed in ("a b", "a\0", "x" * 65, True, 1.5, {}, SURROGATE)
        ),
        ({"suits": 1, "cards": "AS " * 104}, "AS"),
        ({"suits": 1, "cards": [SURROGATE]}, "Card 1"),
    ],
    ids=ascii,
)
def test_a_malformed_deal_names_its_cause_and_stores_nothing(ada, body, cause):
    response = post(ada, "games/", body)

    assert error_of(response) == (400, "malformed_record")
    assert cause in response.json()["detail"]
    assert not Deal.objects.exists()


@pytest.mark.parametrize(
    "path",
    [
        "games/%00/",
        "games/aaaaaaaaaaaaaaaaaaaa/",
        "games/%ff/moves/",
        "challenges/%00/leaderboard/",
        "daily/2030-02-30/",
        "daily/0001-01-01/",
        "daily/%00/",
        "daily",
        "nowhere/",
    ],
)
def test_a_wrong_address_is_a_coded_404(ada, path):
    assert error_of(ada.get(f"/api/v1/{path}")) == (404, "not_found")


def test_wrong_methods_media_and_pages_are_coded(ada):
    game = start_practice(ada)

    assert error_of(ada.put(f"/api/v1/games/{game['id']}/")) == (405, "method_not_allowed")
    assert error_of(post(ada, "games/", "suits=1", "text/plain")) == (415, "unsupported_media_type")
    assert error_of(fetch(ada, game, "moves/?start=-1")) == (400, "invalid")
    assert error_of(fetch(ada, game, "moves/?" + "a=1&" * 2000)) == (400, "bad_request")


def test_someone_elses_game_looks_like_no_game(ada, bob):
    game = start_practice(ada)
    nothing = fetch(bob, {"id": "a" * 20}).json()

    answers = [
        *(fetch(bob, game, part) for part in ("", "moves/", "positions/", "record/")),
        post(bob, f"games/{game['id']}/hint/", {}),
        send(bob, game, "deal"),
        post(bob, f"games/{game['id']}/resign/", {}),
    ]

    assert [(answer.status_code, answer.json()) for answer in answers] == [(404, nothing)] * 7
    assert (Game.objects.get().status, StoredMove.secret_rows.count()) == ("playing", 0)


def test_a_move_that_cannot_be_stored_is_not_acknowledged(ada, monkeypatch):
    game = start_practice(ada)

    def full_disk(*args, **kwargs):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(playing, "_update_game", full_disk)
    ada.raise_request_exception = False
    response = send(ada, game, "deal")

    assert error_of(response) == (503, "unavailable")
    assert response["Retry-After"]
    assert not StoredMove.secret_rows.exists()
