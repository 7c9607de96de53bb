"""Questions before a change, and pages that only a mail leads to."""

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.urls import reverse
from playwright.sync_api import expect

from games.leagues.actions.membership import start_league
from tests.browser.pages.helpers import assert_sound, log_in
from tests.browser.pages.test_every_page import visit
from tests.support import PASSWORD, start_practice

pytestmark = pytest.mark.slow


def test_questions_before_a_change(new_page, ada, bob, dailies):
    league = start_league(ada.user, "The bridge club", [1], "week")
    bob.post("/api/v1/leagues/join/", {"invite": league.invite})
    page = new_page()
    log_in(page, "ada")
    page.wait_for_url("/")
    owners = ("manage", "close", "renew-link", "renew-feed", "members/bob/remove")
    paths = [f"/leagues/{league.public_id}/{end}/" for end in (*owners, "members/bob/hand-over")]
    visit(page, *paths, reverse("delete-game", args=[start_practice(ada)["id"]]))
    visit(
        page, *map(reverse, ("my-data", "become-bot", "delete-account", "following", "decisions"))
    )
    visit(new_page(bob.user), reverse("leave-league", args=[league.public_id]))

    TOTP.activate(ada.user, generate_totp_secret())
    RecoveryCodes.activate(ada.user)
    visit(page, reverse("mfa_reauthenticate"), reverse("account_reauthenticate"))
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Confirm").click()
    page.wait_for_url("/")
    visit(page, reverse("mfa_deactivate_totp"), reverse("mfa_generate_recovery_codes"))


def test_pages_that_a_mail_leads_to(new_page, ada):
    address = EmailAddress.objects.create(user=ada.user, email="ada@example.com", primary=True)
    page = new_page()
    keys = (EmailConfirmationHMAC(address).key, "used-up")
    visit(page, *(reverse("account_confirm_email", args=[key]) for key in keys))
    routes = ("email_verification_sent", "inactive", "reset_password_from_key_done")
    visit(page, *(reverse(f"account_{route}") for route in routes))

    address.set_verified()
    ada.user.refresh_from_db()
    for key, fields in (("used-up", 0), (default_token_generator.make_token(ada.user), 2)):
        route = [user_pk_to_url_str(ada.user), key]
        page.goto(reverse("account_reset_password_from_key", args=route))
        expect(page.locator("[type=password]")).to_have_count(fields)
        assert_sound(page)
