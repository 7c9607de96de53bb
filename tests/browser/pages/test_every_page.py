"""No axe violation or sideways scroll. `new_page` fails on console errors and CSP reports."""

from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.template.loader import render_to_string
from django.urls import reverse
from playwright.sync_api import expect

from accounts.first_admin import code_to_show
from games.challenges.actions.boards import settle_due
from games.challenges.actions.entering import enter
from games.challenges.dailies import todays_dailies
from games.challenges.divisions import Division
from games.standings.actions import add_up_next_daily
from tests.browser.pages.helpers import assert_sound, finish, log_in, names
from tests.support import PASSWORD, play, resign, start_practice

LONGEST_NAME = "W" * 40


def visit(page, *addresses):
    for address in addresses:
        assert page.goto(address).ok
        assert page.url.endswith(address)
        expect(page.get_by_text("Connecting")).to_have_count(0)
        assert_sound(page)


def test_a_visitors_pages(new_page, daily):
    challenge = reverse("challenge", args=[daily.public_id])
    visit(
        new_page(), "/", "/learn/", "/learn/progress/", "/rankings/", challenge, f"{challenge}play/"
    )


def test_a_players_pages(new_page, dailies, make_user, clock):
    me = make_user(LONGEST_NAME)
    for index in range(6):
        finish(dailies[0], f"rival{index}", won=index < 2, runs=8 if index < 2 else 3)
    finish(dailies[0], me, hints=4, division=Division.ASSISTED)
    enter(dailies[1], me)
    challenge = reverse("challenge", args=[dailies[0].public_id])
    page = new_page(me)
    visit(page, "/", challenge, reverse("play", args=[dailies[2].public_id]))
    expect(page.get_by_role("button", name="Start the game")).to_be_visible()

    clock.shift(timedelta(hours=13))
    visit(page, "/")
    expect(page.get_by_role("link", name="Continue your game")).to_be_visible()

    clock.shift(timedelta(hours=2))
    settle_due()
    while add_up_next_daily():
        pass
    visit(page, "/", challenge)
    expect(names(page)).to_have_count(7)
    page.get_by_text("Check the shuffle").click()
    assert_sound(page)
    visit(page, "/archive/", "/standings/")


def test_practice_and_the_guide(new_page):
    page = new_page()
    visit(page, "/practice/", f"/practice/?seed={'w' * 64}", "/statistics/", "/how-to-play/")
    page.goto(f"/practice/?rules={LONGEST_NAME}&suits=3&seed=a+b")
    expect(page.locator(".errorlist")).to_have_count(3)
    assert_sound(page)


def test_a_players_games(new_page, ada, daily, clock):
    for suits in (1, 2, 4) * 3:
        resign(ada, start_practice(ada, suits=suits))
    finish(daily, ada.user)
    clock.shift(timedelta(days=1))
    finish(todays_dailies()[0], ada.user, won=True, runs=8, score=1100)
    game = play(ada, start_practice(ada, rules="bicycle"), ["deal"])
    page = new_page(ada.user)
    visit(page, "/practice/", "/players/ada/")
    page.goto(f"/games/{game['id']}/replay/#move=1")
    expect(page.get_by_role("link", name="Continue")).to_be_visible()
    assert_sound(page)


def test_the_ways_in(new_page, settings):
    page = new_page()
    routes = ["signup", "reset_password", "reset_password_done"]
    visit(page, *(reverse(f"account_{route}") for route in routes))

    log_in(page, "nobody")
    expect(page.get_by_role("alert")).to_contain_text("not correct")
    assert_sound(page)

    settings.SPIDER_SIGNUP = "closed"
    page.goto(reverse("account_signup"))
    expect(page.get_by_role("heading")).to_have_text("Sign-up is closed")
    assert_sound(page)


def test_the_first_admins_link(new_page):
    page, link = new_page(), reverse("first-admin", args=[code_to_show()])
    visit(page, link)
    page.get_by_label("Username").fill("olive")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.locator("main").get_by_role("button").last.click()
    expect(page.get_by_role("status").first).to_contain_text("You are the admin")
    assert_sound(page)

    assert page.goto(link).status == 404
    assert_sound(page)


@pytest.mark.slow
def test_account_settings(new_page, daily, make_user):
    user = make_user("ada")
    EmailAddress.objects.create(user=user, email=f"{'a' * 50}@example.com", primary=True)
    page = new_page()
    log_in(page, "ada")
    expect(page.get_by_role("status")).to_contain_text("ada")
    assert_sound(page)
    routes = ["account_email", "account_change_password", "account_logout"]
    visit(page, *map(reverse, routes), reverse("account_reauthenticate"))
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Confirm").click()
    page.wait_for_url("/")
    visit(page, reverse("mfa_activate_totp"))

    TOTP.activate(user, generate_totp_secret())
    RecoveryCodes.activate(user)
    visit(page, reverse("mfa_index"), reverse("mfa_view_recovery_codes"))

    page.goto("/players/ada/")
    page.get_by_role("link", name="Log out").click()
    page.get_by_role("button", name="Log out").click()
    log_in(page, "ada")
    expect(page.get_by_role("heading")).to_have_text("Enter your code")
    assert_sound(page)


def test_an_unknown_address(new_page):
    page = new_page()
    assert page.goto("/nowhere/").status == 404
    expect(page.get_by_role("link", name="Go to the front page")).to_be_visible()
    assert_sound(page)


def test_error_pages_that_are_hard_to_reach(new_page):
    page = new_page()
    for name in ("400", "403", "403_csrf", "429", "500", "503"):
        html = render_to_string(f"{name}.html")
        page.route(f"**/{name}/", lambda route, _, html=html: route.fulfill(body=html))
        page.goto(f"/{name}/")
        expect(page.get_by_text(f"Error {name[:3]}")).to_be_visible()
        assert_sound(page)
