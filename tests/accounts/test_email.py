"""Verification and resets. test_addresses.py has whose an address is."""

import pytest
from allauth.account.models import EmailAddress

from accounts.credentials import end_mailed_links
from accounts.models import User
from tests.accounts.steps import (
    NEW_PASSWORD,
    api_sign_up,
    api_token,
    ask_for_reset,
    change_addresses,
    confirm,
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

    assert "is your main address" in change_addresses(client, "remove", ADDRESS).text
    assert User.objects.get().email == ADDRESS


def test_turning_verification_on_keeps_players_without_an_address(configure, client):
    api_sign_up("ada")
    configure(SPIDER_EMAIL_VERIFICATION="on")
    page_log_in("ada", client=client)

    assert is_logged_in(client)
    assert api_token("ada").status_code == 200


def test_a_reset_revokes_tokens_and_lifts_the_lock_out(mailing, mailoutbox):
    token = api_sign_up("ada", email=ADDRESS).json()["token"]
    confirm(link_in(mailoutbox.pop().body))
    assert [api_token("ada", "wrong").status_code for _ in range(6)][-1] == 429

    ask_for_reset(ADDRESS)
    reset_password(link_in(mailoutbox[0].body))

    assert use_token(token).status_code == 401
    assert api_token("ada", NEW_PASSWORD).status_code == 200


def test_a_stranger_gets_no_reset_mail(client, mailoutbox):
    assert client.post("/accounts/password/reset/", {"email": ADDRESS}).status_code == 302
    assert not mailoutbox


def test_mail_names_only_the_public_address(verifying, settings, mailoutbox):
    settings.SPIDER_PUBLIC_URL = "https://spider.example.org"

    api_sign_up("ada", email=ADDRESS)
    confirm(link_in(mailoutbox[0].body))
    ask_for_reset(ADDRESS)
    api_sign_up("bob", email=ADDRESS)

    assert len(mailoutbox) == 3
    for mail in mailoutbox:
        assert link_in(mail.body).startswith("https://spider.example.org/accounts/")
        assert "testserver" not in mail.body


def test_a_restore_ends_a_confirmation_link_and_a_new_one_works(mailing, mailoutbox, clock):
    api_sign_up("ada", email="ada@example.org")
    clock.shift(200)
    end_mailed_links()
    api_sign_up("bob", email="bob@example.org")

    for mail in mailoutbox:
        confirm(link_in(mail.body))

    assert list(EmailAddress.objects.order_by("pk").values_list("verified", flat=True)) == [
        False,
        True,
    ]
