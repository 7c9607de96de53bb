"""A log-in that lapses costs neither the player's place nor what they typed."""

import json

from django.conf import settings
from playwright.sync_api import expect

from games.challenges.models import Challenge
from games.challenges.spares import FRIEND_POOLS
from games.leagues.actions import membership
from tests.desk.support import decide, play_out, strong_case
from tests.stock import stock
from tests.support import PASSWORD


def press_after_a_lapse(page, role, name):
    """And log in again."""
    address = page.url
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    page.get_by_role(role, name=name, exact=True).click()
    expect(page.get_by_text("You had been logged out, so that was not done")).to_be_visible()
    log_in(page, "ada", address)


def log_in(page, username, address):
    page.locator("[name=login]").fill(username)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(address)


def test_an_appeal_keeps_its_text(new_page, ada, daily, make_api):
    reviewer = make_api("rita", is_staff=True, is_superuser=True)
    decide(reviewer, strong_case(play_out(daily, ada.user)), "bar")
    page, text = new_page(ada.user), "It was my own game.\nAll of it."
    page.goto("/decisions/")
    page.get_by_role("textbox").fill(text)

    press_after_a_lapse(page, "button", "Send appeal")
    expect(page.get_by_role("textbox")).to_have_value(text)


def test_a_draft_reaches_only_its_author_and_goes_once_it_is_sent(
    new_page, ada, bob, make_user, dailies
):
    league = membership.start_league(make_user("cleo"), "Lunch", [1], "week")
    for api in (ada, bob):
        membership.join(api.user, league.invite)
    page, address = new_page(bob.user), f"/leagues/{league.public_id}/report/"
    field = page.get_by_role("textbox")
    page.goto(address)
    field.fill("Words that were sent")
    with page.expect_navigation():
        page.get_by_role("button", name="Send report").click()
    page.goto(address)
    expect(field).to_have_value("")

    field.fill("Words that were not")
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    page.reload()
    expect(page.get_by_role("alert")).to_have_text("You have been logged out.")
    log_in(page, "ada", address)
    expect(field).to_have_value("")
    assert "Words" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_follow_and_the_export_lead_back_to_their_pages(new_page, ada, bob):
    page = new_page(ada.user)
    page.goto("/players/bob/")
    page.get_by_text("Follow this player").click()
    press_after_a_lapse(page, "button", "Follow")

    page.goto("/accounts/data/")
    press_after_a_lapse(page, "link", "Download my data")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert download.value.suggested_filename == "spider-export.json"
    assert json.loads(download.value.path().read_text())["account"]["username"] == "ada"


def test_a_guests_terms_for_a_challenge_outlast_signing_up(new_page):
    stock(FRIEND_POOLS[:3])
    page = new_page()
    page.goto("/friends/")
    page.get_by_label("Two suits").check()
    page.get_by_text("More options").click()
    page.get_by_label("3 days").check()
    page.get_by_role("button", name="Sign up to challenge a friend").click()
    page.get_by_label("Username").fill("cleo")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Sign up").dblclick()

    page.get_by_role("button", name="Create the challenge").dblclick()
    expect(page.get_by_text("Invite your friends")).to_be_visible()
    made = Challenge.objects.get()
    assert (made.suits, (made.closes_at - made.opens_at).days) == (2, 3)


def follow(page):
    page.get_by_text("Follow this player").click()
    page.get_by_role("button", name="Follow", exact=True).click()


def test_a_form_that_outlived_its_cookies_leads_back_to_its_page(new_page, ada, bob):
    page = new_page(ada.user)
    page.goto("/players/bob/")
    page.context.clear_cookies(name=settings.CSRF_COOKIE_NAME)
    follow(page)
    page.get_by_role("link", name="Go back to that page").click()
    follow(page)
    expect(page.get_by_role("button", name="Stop following")).to_be_visible()
