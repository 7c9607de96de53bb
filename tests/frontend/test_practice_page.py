import pytest
from django.conf import settings
from django.test import Client

from games.play.models import Game
from tests.support import enter, play, resign, start_practice


@pytest.fixture
def visitor(db):
    return Client()


def test_a_stranger_starts_the_deal_they_typed(visitor):
    form = {"rules": "bicycle", "suits": 4, "seed": " My-Seed "}
    response = visitor.post("/practice/", form, follow=True)
    game = Game.objects.get()
    assert (game.deal.rules, game.deal.suits, game.deal.secret_seed) == ("bicycle", 4, "my-seed")
    assert response.redirect_chain == [(f"/games/{game.public_id}/", 302)]


def test_the_last_choice_is_remembered(visitor, daily):
    assert ">One suit</span>" in visitor.get("/").text
    visitor.cookies["practice"] = "classic-4"  # as release 0.2.0 left it
    assert ">Four suits</span>" in visitor.get("/").text
    visitor.post("/practice/", {"rules": "bicycle", "suits": 2, "seed": "42"})
    visitor.post(f"/api/v1/games/{Game.objects.get().public_id}/resign/")
    assert ">Two suits, Bicycle</span>" in visitor.get("/").text
    assert visitor.get("/practice/").context["deal"] == {"rules": "bicycle", "suits": 2, "seed": ""}


@pytest.mark.parametrize("cookie", ["", "classic", "poker-2", "classic-3"])
def test_a_damaged_cookie_is_ignored(visitor, daily, cookie):
    visitor.cookies["practice"] = cookie
    assert ">One suit</span>" in visitor.get("/").text


def test_a_shared_address_starts_no_game_and_no_session(visitor):
    for fetch in (visitor.get, visitor.head):
        assert fetch("/practice/?rules=classic&suits=2&seed=42").status_code == 200
    assert not Game.objects.exists()
    assert settings.SESSION_COOKIE_NAME not in visitor.cookies


def test_a_shared_address_ignores_the_readers_last_choice(visitor):
    visitor.post("/practice/", {"rules": "bicycle", "suits": 4}, follow=True)
    deal = visitor.get("/practice/?seed=42").context["deal"]
    assert deal == {"rules": "classic", "suits": 1, "seed": "42"}


@pytest.mark.parametrize("method", ["get", "post"])
@pytest.mark.parametrize(
    ("wrong", "shown"),
    [
        ({"rules": "<b>"}, ["Classic or Bicycle, not “&lt;b&gt;”", 'value="kept"']),
        ({"suits": "3"}, ["four suits, not “3”", 'value="kept"']),
        ({"seed": 'a "b'}, ["A seed is up to 64", 'value="a &quot;b"']),
        ({"seed": "a" * 65}, ["A seed is up to 64", 'value="2" required checked']),
    ],
)
def test_a_wrong_value_is_named_and_the_rest_kept(visitor, method, wrong, shown):
    form = {"rules": "classic", "suits": 2, "seed": "kept", **wrong}
    response = getattr(visitor, method)("/practice/", form)
    assert response.status_code == 400
    assert [text for text in shown if text not in response.text] == []
    assert not Game.objects.exists()


def test_only_your_unfinished_practice_is_offered(ada, bob, daily):
    unfinished = play(ada, start_practice(ada), ["deal"])
    others = [resign(ada, start_practice(ada)), enter(ada, daily), start_practice(bob)]
    html = ada.get("/practice/").text
    assert f'href="/games/{unfinished["id"]}/"' in html
    assert [game for game in others if game["id"] in html] == []
