import re

import pytest
from rest_framework.test import APIClient

from accounts.models import Token, User
from frontend.views.my_data import TOKENS_PER_PAGE
from games.play.actions.deleting import GUEST_KEPT, UNFINISHED_KEPT
from tests.frontend.test_profile_page import queries
from tests.frontend.test_statistics_page import words
from tests.support import PASSWORD, enter, leaderboard, resign

DATA = "/accounts/data/"
DELETE = "/accounts/data/delete/"


def submit(api, address, **fields):
    return api.post(address, fields, format="multipart", follow=True)


def status_with(key):
    return APIClient().get("/api/v1/me/tokens/", HTTP_AUTHORIZATION=f"Token {key}").status_code


@pytest.mark.parametrize("address", [DATA, DELETE])
def test_a_visitor_must_log_in(guest, address):
    assert guest.get(address).url == f"/accounts/login/?next={address}"


def test_a_token_is_shown_once_and_works_until_revoked(ada, bob):
    response = submit(ada, DATA, name="<b>bot")
    [key] = re.findall("[0-9a-f]{64}", response.text)
    assert "no-store" in response["Cache-Control"]
    page = ada.get(DATA).text
    assert key not in page
    assert "&lt;b&gt;bot" in page

    [revoke] = re.findall(r'action="(\S+/revoke/)"', page)
    assert "You have no such token" in words(submit(bob, revoke))
    assert status_with(key) == 200
    assert 'id="tokens" open' not in page
    revoked = submit(ada, revoke)
    assert "You have no tokens" in words(revoked)
    assert 'id="tokens" open' in revoked.text
    assert status_with(key) == 401


@pytest.mark.parametrize(("name", "error"), [("x" * 61, "at most 60"), ("a\0b", "Null characters")])
def test_a_bad_token_name(ada, name, error):
    assert error in words(submit(ada, DATA, name=name))
    assert not Token.objects.exists()


def test_tokens_are_paged_in_a_fixed_number_of_queries(ada):
    Token.objects.issue(ada.user, "the oldest")
    few = queries(ada, DATA)
    for _ in range(TOKENS_PER_PAGE):
        Token.objects.issue(ada.user)
    assert queries(ada, DATA) == few
    assert "the oldest" not in ada.get(DATA).text
    assert "the oldest" in ada.get(DATA, {"page": 2}).text


def test_deleting_an_account(ada, guest, daily):
    resign(ada, enter(ada, daily))
    assert "Incorrect password" in words(submit(ada, DELETE, password="wrong"))
    assert guest.get("/players/ada/").status_code == 200
    assert "Your account is deleted" in words(submit(ada, DELETE, password=PASSWORD))
    assert guest.get("/players/ada/").status_code == 404
    assert [row["username"] for row in leaderboard(guest, daily)["entries"]] == ["[deleted]"]


def test_wrong_passwords_lock_deletion(ada):
    for _ in range(5):
        submit(ada, DELETE, password="wrong")
    assert "Too many failed" in words(submit(ada, DELETE, password=PASSWORD))
    assert User.objects.exists()


def test_staff_cannot_delete_themselves(make_api):
    staff = make_api("grace", is_staff=True)
    assert "A staff account cannot be deleted" in words(submit(staff, DELETE, password=PASSWORD))
    assert User.objects.exists()


def test_the_privacy_page_gives_the_periods_in_force(guest, settings):
    settings.SESSION_COOKIE_AGE = 12 * 24 * 60 * 60
    text = words(guest.get("/privacy/"))
    assert "until you log out, or 12 days" in text
    assert f"{GUEST_KEPT.days} days after your last move" in text
    assert f"An unfinished game is kept for {UNFINISHED_KEPT.days} days" in text
