"""Profiles, following, my data and privacy."""

import json
import re

from playwright.sync_api import expect

from tests.browser.pages.helpers import assert_sound, finish
from tests.support import PASSWORD

LONGEST_NAME = "W" * 40


def test_following_a_rival(new_page, daily, make_user):
    finish(daily, LONGEST_NAME)
    page = new_page(make_user("ada"))
    page.goto(f"/players/{LONGEST_NAME}/")
    page.get_by_text("Calendar").click()
    page.get_by_text("Follow this player").click()
    expect(page.get_by_role("img", name="June 2030: played on 15")).to_be_visible()
    assert_sound(page)
    page.get_by_role("button", name="Follow").click()
    expect(page.get_by_text("You follow this player")).to_be_visible()

    page.get_by_role("link", name="Your page").click()
    expect(page.get_by_text("Your games will be listed here")).to_be_visible()
    assert_sound(page)
    page.set_viewport_size({"width": 320, "height": 568})
    for name in ("Settings", "Log out"):
        expect(page.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Players you follow").click()
    expect(page.get_by_role("link", name=LONGEST_NAME)).to_be_visible()
    assert_sound(page)
    page.get_by_role("button", name="Stop following").click()
    expect(page.get_by_text("You follow nobody yet")).to_be_visible()
    assert_sound(page)


def test_taking_my_data_and_leaving(new_page, daily, make_user):
    page = new_page(make_user("ada"), permissions=["clipboard-read", "clipboard-write"])
    page.goto("/privacy/")
    page.get_by_text("What is stored").click()
    assert_sound(page)
    page.get_by_role("link", name="My data").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert json.loads(download.value.path().read_text())["account"]["username"] == "ada"

    page.get_by_text("API tokens").click()
    page.get_by_label("Name for a new token").fill(LONGEST_NAME)
    page.get_by_role("button", name="Create a token").click()
    page.wait_for_url("**/*#tokens")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("status")).to_contain_text("Copied")
    key = page.evaluate("navigator.clipboard.readText()")
    expect(page.get_by_label("Your new token")).to_have_value(key)
    assert_sound(page)
    page.reload()
    expect(page.get_by_label("Your new token")).to_have_count(0)
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)

    page.get_by_role("link", name="Delete my account").click()
    password = page.get_by_label("Password")
    password.fill("a slip")
    page.get_by_role("button", name="Show password").click()
    expect(password).to_have_attribute("type", "text")
    password.press("Enter")
    expect(password).to_have_accessible_description(re.compile("Incorrect password"))
    expect(password).to_be_focused()
    expect(password).to_have_attribute("type", "password")
    password.fill(PASSWORD)
    assert_sound(page)
    page.get_by_role("button", name="Delete my account").click()
    expect(page.get_by_text("Your account is deleted")).to_be_visible()
