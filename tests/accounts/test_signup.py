from datetime import timedelta

import pytest
from django.contrib.messages import get_messages
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import Invite, User
from tests.accounts.steps import api_sign_up, is_logged_in, page_sign_up, use_token
from tests.frontend.test_statistics_page import words
from tests.support import PASSWORD, error_of, resign, start_practice

pytestmark = pytest.mark.sqlite


@pytest.fixture
def invite(configure, clock):
    configure(SPIDER_SIGNUP="invite")
    return Invite.objects.create(max_uses=2)


def offers_sign_up(client):
    return "/accounts/signup/" in client.get("/accounts/login/").text


def test_the_api_gives_a_working_token_and_starts_no_session(mailoutbox):
    response = api_sign_up("ada", email="Ada@Example.org")

    assert response.status_code == 201
    assert use_token(response.json()["token"]).status_code == 201
    assert User.objects.get().email == "ada@example.org"
    assert not response.cookies
    assert not Session.objects.exists()
    assert not mailoutbox


def test_the_page_logs_in_and_goes_on_to_next(client):
    assert 'name="next" value="/rules/"' in client.get("/accounts/signup/?next=/rules/").text

    assert page_sign_up("ada", client, next="/rules/").url == "/rules/"
    assert is_logged_in(client)


def test_next_cannot_leave_the_site():
    assert page_sign_up("ada", next="https://example.org/").url == "/"


def test_sign_up_grants_no_powers():
    api_sign_up("ada", is_staff=True, is_superuser=True)

    assert User.objects.values_list("is_staff", "is_superuser").get() == (False, False)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("username", value) for value in (None, "", " ", 5, True, ["a"], {}, "a" * 50_000)],
        *[("password", value) for value in (None, "", 918273645, "x7", "password", "xy" * 501)],
        *[("email", value) for value in (5, [], "ada", "a@b.org\nBcc: c", "a" * 250 + "@b.org")],
        ("invite", 5),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_the_api_names_the_bad_field(field, value):
    response = api_sign_up(**{"username": "ada", field: value})

    assert error_of(response) == (400, "invalid")
    assert list(response.json()["fields"]) == [field]
    assert not User.objects.exists()


@pytest.mark.parametrize("field", ["username", "email", "password1"])
@pytest.mark.parametrize("value", ["long\0enough@b.org", "a" * 20_000], ids=["nul", "huge"])
def test_the_page_names_the_bad_field(field, value):
    response = page_sign_up(**{"username": "ada", field: value})

    assert field in response.context["form"].errors
    assert not User.objects.exists()


def test_closed_sign_up_refuses_even_an_invite(configure, client):
    assert offers_sign_up(client)
    configure(SPIDER_SIGNUP="closed")
    invite = Invite.objects.create()

    assert "not taking new players" in client.get(invite.path).text
    assert not offers_sign_up(client)
    assert page_sign_up("ada", client).status_code == 403
    assert error_of(api_sign_up("ada", invite=invite.code)) == (403, "signup_closed")
    assert not User.objects.exists()


def test_invite_mode_refuses_the_uninvited(invite, client):
    assert "need an invite" in client.get("/accounts/signup/").text
    assert "unknown, used up or expired" in client.get("/accounts/signup/?invite=%00").text
    assert not offers_sign_up(client)
    assert page_sign_up("ada", client).status_code == 403
    assert error_of(api_sign_up("ada")) == (403, "invite_required")
    assert error_of(api_sign_up("ada", invite="wrong")) == (403, "invite_invalid")
    assert not User.objects.exists()


def test_an_invite_admits_its_number_by_page_or_api(invite, client):
    client.get(invite.path)
    assert offers_sign_up(client)

    assert page_sign_up("ada", client, next="/rules/").url == "/rules/"
    assert api_sign_up("bob", invite=invite.code).status_code == 201
    assert error_of(api_sign_up("cy", invite=invite.code)) == (403, "invite_invalid")
    assert {user.username for user in invite.users.all()} == {"ada", "bob"}


def test_a_refused_sign_up_spends_no_use(invite):
    assert api_sign_up("ada", invite=invite.code, password="short").status_code == 400

    assert Invite.objects.get().uses == 0


def test_an_invite_expires_even_after_it_was_followed(invite, clock):
    client = Client()
    client.get(invite.path)
    clock.shift(timedelta(days=7, seconds=1))

    assert page_sign_up("ada", client).status_code == 403
    assert error_of(api_sign_up("ada", invite=invite.code)) == (403, "invite_invalid")


def test_the_way_back_is_kept_between_log_in_and_sign_up(client):
    for here, there in (("login", "signup"), ("signup", "login")):
        page = client.get(f"/accounts/{here}/?next=/rules/").text
        assert f'href="/accounts/{there}/?next=%2Frules%2F"' in page


def test_a_mistake_is_explained_and_only_the_password_is_lost():
    passwords = dict.fromkeys(("password1", "password2"), "1928374")
    response = page_sign_up("Ada King", email="ada@example.org", next="/rules/", **passwords)

    errors = response.context["form"].errors
    assert "cannot have spaces" in errors["username"][0]
    assert errors["password1"] == ["This password is too short. Use at least 8 characters."]
    for kept in ("Ada King", "ada@example.org", "/rules/"):
        assert f'value="{kept}"' in response.text
    assert '<details class="fold" open>' in response.text
    assert "1928374" not in response.text


@pytest.mark.parametrize("way_in", ["signup", "login"])
@pytest.mark.parametrize("has_played", [True, False])
def test_a_guest_returns_to_their_game_and_is_told_only_if_one_was_kept(
    guest, make_api, way_in, has_played
):
    if way_in == "login":
        member = make_api("ada")
        resign(member, start_practice(member))
    game = start_practice(guest)
    if has_played:
        resign(guest, game)
    table = f"/games/{game['id']}/"
    form = dict.fromkeys(("password", "password1", "password2"), PASSWORD)
    form |= {"username": "ada", "login": "ada", "next": table}

    response = guest.post(f"/accounts/{way_in}/", form, format="multipart")

    assert response.url == table
    told = " ".join(map(str, get_messages(response.wsgi_request)))
    assert ("are now in your account" in told) == has_played
    assert guest.get(table).context["mine"]


def test_a_private_site_says_what_a_challenges_link_is_but_not_whether_it_exists(
    settings, daily, client
):
    settings.SPIDER_PRIVATE = True
    real, unknown, other = (
        words(client.get(address, follow=True))
        for address in (f"/challenges/{daily.public_id}/", f"/challenges/{'a' * 20}/", "/learn/")
    )

    assert "link is to a challenge on a private site" in real
    assert real == unknown
    assert "challenge" not in other
