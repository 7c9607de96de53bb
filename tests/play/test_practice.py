import pytest
from rest_framework.test import APIClient

from games.engine import shuffle
from games.engine.cards import format_cards
from games.play.models import Deal, Game
from tests.support import error_of, fetch, play, resign, send, start_practice
from tests.vectors import VECTORS, WIN_LINE, WIN_SEED


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["name"])
def test_the_rule_vectors_hold_over_http(ada, vector):
    deal = dict(vector["record"])
    actions = deal.pop("actions", "").split()
    expected = {key: value for key, value in vector["expect"].items() if key != "legal"}
    game = start_practice(ada, **deal)

    if "code" in expected:
        game = play(ada, game, actions[: expected["seq"]])
        status = 400 if expected["code"] == "malformed_action" else 422
        assert error_of(send(ada, game, actions[game["seq"]])) == (status, expected["code"])
        assert fetch(ada, game).json()["columns"] == game["columns"]
        assert len(fetch(ada, game, "moves/").json()["results"]) == expected["seq"]
    else:
        game = play(ada, game, actions)
        assert {key: game[key] for key in expected} == expected


@pytest.mark.parametrize(("typed", "seed"), [("  Spider-1 ", "spider-1"), (42, "42"), (0, "0")])
def test_a_typed_seed_is_tidied_and_stored_with_its_cards(ada, typed, seed):
    game = start_practice(ada, suits=2, seed=typed)

    assert (game["seed"], game["rules"], game["ranked"]) == (seed, "classic", False)
    assert Deal.objects.get().secret_cards == format_cards(shuffle(seed, 2))


def test_a_random_deal_shows_a_seed_that_deals_it_again(ada):
    first, second = start_practice(ada, suits=4), start_practice(ada, suits=4)

    assert first["seed"] != second["seed"]
    assert start_practice(ada, suits=4, seed=first["seed"])["columns"] == first["columns"]


def test_a_deal_given_as_cards_comes_back_as_cards(ada):
    cards = format_cards(shuffle("elsewhere", 2))
    game = play(ada, start_practice(ada, suits=2, cards=cards), ["deal", "undo"])

    assert game["seed"] is None
    assert fetch(ada, game, "record/").json() == {
        "format": 1,
        "rules": "classic",
        "suits": 2,
        "cards": cards,
        "actions": "deal undo",
    }


def test_a_guest_plays_by_session_and_another_guest_cannot_look(guest):
    game = play(guest, start_practice(guest, seed=WIN_SEED), WIN_LINE[:2])
    other = APIClient()
    start_practice(other)

    assert fetch(guest, game).json()["seq"] == 2
    assert error_of(fetch(other, game)) == (404, "not_found")
    assert error_of(send(other, game, "deal")) == (404, "not_found")
    assert error_of(fetch(APIClient(), game)) == (404, "not_found")
    assert error_of(send(APIClient(), game, "deal")) == (401, "not_authenticated")


def test_resigning_stops_the_clock_and_can_be_repeated(ada, clock):
    game = play(ada, start_practice(ada), ["deal"])
    clock.shift(90)
    resigned = resign(ada, game)
    clock.shift(90)

    assert (resigned["status"], resigned["seconds"], resigned["undos"]) == ("resigned", 90, 0)
    assert resign(ada, game) == resigned
    assert error_of(send(ada, game, "undo")) == (422, "game_over")


def test_resigning_a_won_game_leaves_it_won(ada):
    game = play(ada, start_practice(ada, seed=WIN_SEED), WIN_LINE)

    assert resign(ada, game)["status"] == Game.objects.get().status == "won"
