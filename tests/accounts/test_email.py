import socket

import pytest

from accounts.models import User
from tests.accounts.steps import (
    NEW_PASSWORD,
    api_sign_up,
    api_token,
    is_logged_in,
    link_in,
    page_log_in,
    page_sign_up,
    reset_password,
    use_token,
)
from tests.support import error_of

ADDRESS = "ada@example.org"


@pytest.fixture
def verifying(configure):
    configure(SPIDER_EMAIL_VERIFICATION="on")


def test_verification_demands_an_address(verifying):
    assert list(api_sign_up("ada").json()["fields"]) == ["email"]
    assert "email" in page_sign_up("ada").context["form"].errors


def test_there_is_no_token_until_the_link_is_followed(verifying, client, mailoutbox):
    response = api_sign_up("ada", email=ADDRESS)
    assert (response.status_code, response.json()) == (201, {"token": None})
    assert error_of(api_token("ada")) == (403, "email_unverified")
    page_log_in("ada", client=client)
    assert not is_logged_in(client)

    client.post(link_in(mailoutbox[0].body))

    assert api_token("ada").status_code == 200


def test_next_survives_verification(verifying, client, mailoutbox):
    page_sign_up("ada", client, email=ADDRESS, next="/rules/")
    assert not is_logged_in(client)

    assert client.post(link_in(mailoutbox[0].body)).url == "/rules/"
    assert is_logged_in(client)


def test_a_verified_address_cannot_be_freed_for_another_account(verifying, client, mailoutbox):
    page_sign_up("ada", client, email=ADDRESS)
    client.post(link_in(mailoutbox[0].body))

    page = client.post("/accounts/email/", {"action_remove": "", "email": ADDRESS}, follow=True)

    assert "cannot remove" in page.text
    assert User.objects.get().email == ADDRESS


def test_only_its_owner_learns_that_an_address_is_in_use(verifying, mailoutbox, clock):
    first = api_sign_up("ada", email=ADDRESS)
    clock.shift(600)
    second = api_sign_up("bob", email=ADDRESS)

    assert (second.status_code, second.json()) == (first.status_code, first.json())
    assert page_sign_up("cy", email=ADDRESS).url == "/accounts/confirm-email/"
    assert "already exists" in mailoutbox[1].body
    assert User.objects.get().username == "ada"


def test_turning_verification_on_keeps_players_without_an_address(configure, client):
    api_sign_up("ada")
    configure(SPIDER_EMAIL_VERIFICATION="on")
    page_log_in("ada", client=client)

    assert is_logged_in(client)
    assert api_token("ada").status_code == 200


def test_a_reset_revokes_tokens_and_lifts_the_lock_out(client, mailoutbox):
    token = api_sign_up("ada", email=ADDRESS).json()["token"]
    assert [api_token("ada", "wrong").status_code for _ in range(6)][-1] == 429

    client.post("/accounts/password/reset/", {"email": ADDRESS})
    reset_password(link_in(mailoutbox[0].body))

    assert use_token(token).status_code == 401
    assert api_token("ada", NEW_PASSWORD).status_code == 200


def test_a_stranger_gets_no_reset_mail(client, mailoutbox):
    assert client.post("/accounts/password/reset/", {"email": ADDRESS}).status_code == 302
    assert not mailoutbox


def test_mail_names_only_the_public_address(verifying, settings, client, mailoutbox):
    settings.SPIDER_PUBLIC_URL = "https://spider.example.org"

    api_sign_up("ada", email=ADDRESS)
    client.post("/accounts/password/reset/", {"email": ADDRESS})

    assert len(mailoutbox) == 2
    for mail in mailoutbox:
        assert link_in(mail.body).startswith("https://spider.example.org/accounts/")
        assert "testserver" not in mail.body


def test_a_mail_server_that_is_down_loses_no_sign_up(
    verifying, configure, settings, client, mailoutbox, clock, caplog
):
    working_backend = settings.EMAIL_BACKEND
    # Bound but not listening: the port is this test's own, and refuses connections.
    with socket.socket() as down:
        down.bind(("127.0.0.1", 0))
        loaded = configure(EMAIL_URL=f"smtp://127.0.0.1:{down.getsockname()[1]}")
        for name in ("EMAIL_BACKEND", "EMAIL_HOST", "EMAIL_PORT"):
            setattr(settings, name, loaded[name])

        assert api_sign_up("ada", email=ADDRESS).status_code == 201
        assert page_sign_up("bob", email="bob@example.org").status_code == 302
        assert client.post("/accounts/password/reset/", {"email": ADDRESS}).status_code == 302
    assert caplog.text.count("check EMAIL_URL") == 3

    settings.EMAIL_BACKEND = working_backend
    clock.shift(600)
    page_log_in("ada")
    client.post(link_in(mailoutbox[0].body))
    assert api_token("ada").status_code == 200
