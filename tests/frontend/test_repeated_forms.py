"""Every form is safe to send twice: at once, or just after its answer."""

import re
from unittest.mock import Mock

import httpx
import pytest
from django.conf import settings

from accounts.models import Token, User
from games.challenges.models import Challenge
from games.challenges.spares import SparePool
from games.engine import Rules
from games.play.models import Game
from plumbing.cache import fast_cache
from tests.stock import stock
from tests.support import PASSWORD, at_once

SHELF = SparePool(Rules.CLASSIC, 1, for_dailies=False)
SIGN_UP = {"username": "cat", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def visitor(site):
    with httpx.Client(base_url=site, timeout=60) as client:
        yield client


@pytest.fixture
def member(visitor, ada):
    visitor.cookies[settings.SESSION_COOKIE_NAME] = ada.cookies[settings.SESSION_COOKIE_NAME].value
    return visitor


def filled(client, page, **fields):
    [token, *_] = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(page).text)
    return {"csrfmiddlewaretoken": token, **fields}


def double_click(client, page, **fields):
    """Both leave with the same cookies, and neither's answer is kept."""
    form, url = filled(client, page, **fields), client.base_url.join(page)
    cookies = dict(client.cookies)
    return at_once(lambda _: httpx.post(url, data=form, cookies=cookies, timeout=60), range(2))


def test_a_double_click_on_sign_up_logs_in_whichever_answer_the_browser_keeps(visitor):
    answers = double_click(visitor, "/accounts/signup/", **SIGN_UP)

    assert User.objects.count() == 1
    for answer in answers:
        me = httpx.get(visitor.base_url.join("/api/v1/me/"), cookies=answer.cookies)
        assert (answer.status_code, me.json()["username"]) == (302, "cat")


def test_a_slow_second_click_on_sign_up_is_not_an_expired_form(visitor):
    form = filled(visitor, "/accounts/signup/", **SIGN_UP)
    answers = [visitor.post("/accounts/signup/", data=form) for _ in range(2)]

    assert [answer.status_code for answer in answers] == [302, 302]
    assert visitor.get("/api/v1/me/").json()["username"] == "cat"


def test_a_double_click_makes_one_friend_challenge(member):
    stock([SHELF], count=2)
    answers = double_click(member, "/friends/", suits=1, hours=24)

    made = f"/challenges/{Challenge.objects.get().public_id}/"
    assert [answer.headers["Location"] for answer in answers] == [made, made]


def test_a_double_click_makes_one_token_whose_key_is_shown_and_not_kept_readable(
    member, monkeypatch
):
    spy = Mock(wraps=fast_cache)
    monkeypatch.setattr("plumbing.idempotency.fast_cache", spy)
    answers = double_click(member, "/accounts/data/", name="bot")

    [key] = {re.search(r"readonly>(.+)</textarea>", answer.text)[1] for answer in answers}
    assert Token.objects.count() == 1
    assert member.get("/api/v1/me/", headers={"Authorization": f"Token {key}"}).is_success
    assert spy.set.called
    assert key not in repr(spy.set.call_args_list)


def test_a_strangers_double_click_starts_one_game_which_is_theirs(visitor):
    answers = double_click(visitor, "/practice/", suits=1)

    assert Game.objects.count() == 1
    for answer in answers:
        table = visitor.base_url.join(answer.headers["Location"])
        assert httpx.get(table, cookies=answer.cookies).status_code == 200


def test_the_form_on_a_fresh_page_is_meant_again(member):
    for _ in range(2):
        member.post("/practice/", data=filled(member, "/practice/", suits=1))

    assert Game.objects.count() == 2


def test_the_same_form_is_meant_again_once_its_answer_is_forgotten(member, monkeypatch):
    monkeypatch.setattr("plumbing.idempotency.REMEMBERED_SECONDS", 0)
    form = filled(member, "/practice/", suits=1)
    for _ in range(2):
        member.post("/practice/", data=form)

    assert Game.objects.count() == 2


def test_a_refused_form_can_be_sent_again_at_once(member):
    form = filled(member, "/friends/", suits=1, hours=24)
    assert member.post("/friends/", data=form).status_code == 503
    stock([SHELF])
    assert member.post("/friends/", data=form).status_code == 302


def test_another_browser_is_not_handed_the_answer(visitor):
    form = filled(visitor, "/accounts/signup/", **SIGN_UP)
    visitor.post("/accounts/signup/", data=form)

    answer = httpx.post(visitor.base_url.join("/accounts/signup/"), data=form)
    assert (answer.status_code, settings.SESSION_COOKIE_NAME in answer.cookies) == (403, False)
