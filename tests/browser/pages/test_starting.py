import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from games.challenges.models import Entry
from tests.support import PASSWORD


def test_a_visitor_signs_up_and_lands_back_on_the_deal(new_page, dailies):
    page = new_page()
    page.goto("/")
    page.get_by_role("link", name="Play two suits").click()
    page.get_by_role("link", name="Sign up to play").click()
    page.get_by_role("navigation").get_by_role("link", name="Log in").click()
    page.get_by_role("link", name="Create an account").click()
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()

    expect(page.get_by_role("heading")).to_have_text("Two suits, ranked")
    assert not Entry.objects.exists()
    page.get_by_role("button", name="Start the clock").click()
    page.wait_for_url("**/games/*/")
    assert page.url.endswith(f"/{Entry.objects.get(challenge=dailies[1]).game.public_id}/")


@pytest.mark.parametrize(
    ("zone", "deadline"),
    [("Etc/GMT+12", r"Sat,? 15 Jun, 14:00"), ("Pacific/Kiritimati", r"Sun,? 16 Jun, 16:00")],
)
def test_every_time_zone_gets_the_same_deal_and_its_own_deadline(new_page, daily, zone, deadline):
    page = new_page(timezone_id=zone, locale="en-GB")
    page.goto("/")
    expect(page.get_by_role("timer")).to_contain_text(re.compile("11:59:|12:00:00"))
    page.get_by_role("link", name="Play one suit").click()
    page.wait_for_url(f"**/challenges/{daily.public_id}/play/")
    expect(page.locator("time")).to_have_text(re.compile(deadline))


def test_the_front_page_turns_to_the_new_day_by_itself(new_page, daily, clock):
    page = new_page()
    page.clock.install()
    page.goto("/")
    expect(page.get_by_text("Saturday 15 June")).to_be_visible()

    clock.move_to(datetime(2030, 6, 16, 0, 0, 1, tzinfo=UTC))
    page.clock.fast_forward("12:00:00")

    expect(page.get_by_text("Sunday 16 June")).to_be_visible(timeout=15_000)
    expect(page.locator(f"[href*='{daily.public_id}']")).to_have_count(0)
