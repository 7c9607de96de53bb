import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from games.challenges.models import Entry
from tests.support import PASSWORD


def way_into(page, suits):
    return page.locator("#dailies li", has_text=suits).locator(".button")


def test_a_newcomer_has_one_screen_and_then_one_tap(new_page, dailies):
    page = new_page(viewport={"width": 390, "height": 844})
    page.goto("/")
    way_into(page, "Two suits").click()
    start = page.get_by_role("button", name="Sign up and play")
    expect(start).to_be_in_viewport(ratio=1)
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    start.evaluate("(button) => { button.click(); setTimeout(() => button.click(), 20); }")
    # Not `wait_for_url`, which fails on the navigation that the second click cuts short.
    expect(page.locator("#table")).to_be_visible()
    assert page.url.endswith(f"/{Entry.objects.get(challenge=dailies[1]).result.game.public_id}/")

    page.goto("/")
    expect(way_into(page, "Four suits")).to_be_in_viewport(ratio=1)
    way_into(page, "Four suits").dblclick()
    expect(page.locator("#table")).to_be_visible()
    assert page.url.endswith(f"/{Entry.objects.get(challenge=dailies[2]).result.game.public_id}/")


def test_someone_with_an_account_logs_in_on_the_way(new_page, daily, make_user):
    make_user("ada")
    page = new_page()
    page.goto(f"/challenges/{daily.public_id}/play/")
    page.get_by_role("main").get_by_role("link", name="I already have an account").click()
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("button", name="Start the game")).to_be_visible()
    assert not Entry.objects.exists()


@pytest.mark.parametrize(
    ("zone", "deadline"),
    [("Etc/GMT+12", r"Sat,? 15 Jun, 14:00"), ("Pacific/Kiritimati", r"Sun,? 16 Jun, 16:00")],
)
def test_every_time_zone_gets_the_same_deal_and_its_own_deadline(new_page, daily, zone, deadline):
    page = new_page(timezone_id=zone, locale="en-GB")
    page.goto("/")
    expect(page.get_by_role("timer")).to_have_text(re.compile("^(12 h 0 min|11 h 5. min)$"))
    way_into(page, "One suit").click()
    page.wait_for_url(f"**/challenges/{daily.public_id}/play/")
    expect(page.locator("time")).to_have_text(re.compile(deadline))


def test_the_front_page_turns_to_the_new_day_by_itself(new_page, daily, clock):
    page = new_page()
    page.clock.install()
    page.goto("/")
    yesterdays = page.locator(f"[href*='{daily.public_id}/play']")
    expect(yesterdays).to_be_visible()

    clock.move_to(datetime(2030, 6, 16, 0, 0, 1, tzinfo=UTC))
    page.clock.fast_forward("12:00:00")

    expect(yesterdays).to_have_count(0)
    expect(way_into(page, "One suit")).to_be_visible()
