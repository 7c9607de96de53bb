import pytest
from django.conf import settings
from rest_framework.test import APIClient

from tests.accounts.steps import api_sign_up
from tests.support import PASSWORD, error_of


@pytest.fixture
def client():
    return APIClient(enforce_csrf_checks=True)


def start_practice(client, **headers):
    return client.post("/api/v1/games/", {"suits": 1}, headers=headers)


def csrf_token(client):
    return client.get("/accounts/password/reset/").cookies[settings.CSRF_COOKIE_NAME].value


def test_a_logged_in_session_needs_the_csrf_token(client, make_user):
    client.force_login(make_user("ada"))

    assert error_of(start_practice(client)) == (403, "csrf_failed")
    assert start_practice(client, x_csrftoken=csrf_token(client)).status_code == 201


@pytest.mark.parametrize("mark", [{"origin": "http://testserver"}, {"sec_fetch_site": "none"}])
def test_a_guest_in_a_browser_needs_the_csrf_token(client, mark):
    assert error_of(start_practice(client, **mark)) == (403, "csrf_failed")
    assert start_practice(client, x_csrftoken=csrf_token(client), **mark).status_code == 201


def test_another_origin_is_refused_even_with_the_csrf_token(client):
    response = start_practice(client, x_csrftoken=csrf_token(client), origin="https://example.org")

    assert error_of(response) == (403, "csrf_failed")


def test_a_guests_script_needs_none(client):
    assert [start_practice(client).status_code for _ in range(2)] == [201, 201]


def test_an_api_token_needs_none(client):
    header = f"Token {api_sign_up('ada').json()['token']}"

    assert start_practice(client, authorization=header, sec_fetch_site="none").status_code == 201


def test_the_auth_routes_ignore_the_session_and_a_stale_token(client, make_user):
    client.force_login(make_user("ada"))
    client.credentials(HTTP_ORIGIN="http://testserver", HTTP_AUTHORIZATION="Token stale")
    body = {"username": "bob", "password": PASSWORD}

    assert client.post("/api/v1/auth/signup/", body).status_code == 201
    assert client.post("/api/v1/auth/token/", body).status_code == 200
