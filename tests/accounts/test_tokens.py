import pytest
from rest_framework.test import APIClient

from accounts import models
from accounts.models import Token, User
from tests.accounts.steps import (
    NEW_PASSWORD,
    add_second_factor,
    api_sign_up,
    api_token,
    is_logged_in,
    page_log_in,
    use_token,
)
from tests.support import PASSWORD, error_of


@pytest.fixture
def token():
    return api_sign_up("ada").json()["token"]


def test_a_token_is_not_stored(token):
    assert token not in str(Token.objects.values().get())
    assert use_token(Token.objects.get().digest).status_code == 401


def test_a_token_costs_one_query(token, django_assert_num_queries):
    client = APIClient(headers={"Authorization": f"Token {token}"})

    # The method is refused straight after authentication, so the view adds no query.
    with django_assert_num_queries(1):
        assert client.delete("/api/v1/games/").status_code == 405


@pytest.mark.parametrize(
    "key", ["", "wrong", "a b", "\xff\xfe", "a\0b", "\udc80", "a" * 9000], ids=range(7)
)
def test_an_odd_token_is_401(token, key):
    response = use_token(key)

    assert error_of(response) == (401, "authentication_failed")
    assert response["WWW-Authenticate"] == "Token"


def test_a_deactivated_user_is_shut_out(token, client):
    User.objects.update(is_active=False)
    page_log_in("ada", client=client)

    assert not is_logged_in(client)
    assert use_token(token).status_code == 401
    assert error_of(api_token("ada")) == (403, "account_inactive")


def test_a_token_does_not_open_the_admin(token, client):
    User.objects.update(is_staff=True, is_superuser=True)

    response = client.get("/admin/", headers={"Authorization": f"Token {token}"})

    assert response.url.startswith("/admin/login/")


def test_changing_the_password_revokes_only_that_users_tokens(token, client):
    other = api_sign_up("bob").json()["token"]
    page_log_in("ada", client=client)
    form = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}

    client.post("/accounts/password/change/", form)

    assert use_token(token).status_code == 401
    assert use_token(other).status_code == 201
    assert api_token("ada", NEW_PASSWORD).status_code == 200


def test_a_rehash_at_log_in_keeps_tokens(token, settings, configure):
    settings.PASSWORD_HASHERS = configure()["PASSWORD_HASHERS"] + settings.PASSWORD_HASHERS

    assert api_token("ada").status_code == 200

    assert User.objects.get().password.startswith("argon2")
    assert use_token(token).status_code == 201


def test_the_oldest_token_gives_way_at_the_cap(token, monkeypatch):
    monkeypatch.setattr(models, "MAX_TOKENS_PER_USER", 3)

    tokens = [token] + [api_token("ada").json()["token"] for _ in range(3)]

    assert [use_token(token).status_code for token in tokens] == [401, 201, 201, 201]


def test_a_wrong_password_and_an_unknown_name_look_the_same(token):
    wrong, unknown = api_token("ada", "wrong"), api_token("nobody")

    assert error_of(wrong) == (401, "invalid_credentials")
    assert wrong.json() == unknown.json()


@pytest.mark.parametrize("value", [None, "", 5, ["ada"], {}, "a" * 20_000], ids=range(6))
def test_credentials_must_be_text(value):
    assert error_of(api_token(value)) == (400, "invalid")
    assert error_of(api_token("ada", value)) == (400, "invalid")


@pytest.mark.parametrize("value", ["a\0da", "a" * 20_000], ids=["nul", "huge"])
def test_the_log_in_page_survives_bad_input(token, value):
    assert page_log_in(value).context["form"].errors
    assert page_log_in("ada", value).context["form"].errors


def test_a_password_alone_does_not_pass_a_second_factor(token):
    add_second_factor(User.objects.get())

    assert error_of(api_token("ada")) == (403, "second_factor")
    assert page_log_in("ada").url == "/accounts/2fa/authenticate/"
