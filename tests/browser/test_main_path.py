"""The whole service, as two people meet it."""

import pytest
from playwright.sync_api import expect
from rest_framework.test import APIClient

from tests.browser.table.driver import PHONE, Table
from tests.support import PASSWORD, leaderboard, play
from tests.vectors import WIN_LINE

# It leaves the daily with an empty stock, and moves that only go to and fro.
DEAD_END = "j1d deal deal deal deal a2f i1b deal h2e j1e i1a h1a a3e g1h a1j c1f h2c"


def test_a_newcomer_wins_the_daily_and_a_watcher_sees_it_happen(new_page, daily):
    watcher = new_page()
    watcher.goto("/rankings/")
    watcher.evaluate("window.neverReloaded = true")

    page = new_page()
    page.goto("/")
    page.locator("#dailies").get_by_role("link", name="Play").first.click()
    page.get_by_label("Username").fill("Zoë")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    page.get_by_role("button", name="Sign up and play").click()
    Table(page).play(WIN_LINE[:10])

    page.reload()
    Table(page).play(WIN_LINE[10:20])
    zoe = APIClient()
    zoe.force_login(daily.entries.get().player)
    play(zoe, {"id": page.url.split("/")[-2], "seq": 20}, WIN_LINE[20:-10])

    phone = new_page(daily.entries.get().player, has_touch=True)
    phone.goto(f"/challenges/{daily.public_id}/play/")
    phone.locator("main a[href^='/games/']").first.click()
    Table(phone).play(WIN_LINE[-10:], by="tap")

    expect(phone.get_by_role("dialog")).to_contain_text("1,193")
    row = watcher.locator("live-board tbody tr", has_text="Zoë")
    expect(row).to_contain_text("Won in 107 moves")
    assert watcher.evaluate("window.neverReloaded")


@pytest.mark.slow
def test_a_newcomer_on_a_phone_loses_the_daily_tries_again_and_wins(new_page, daily):
    page = new_page(**PHONE)
    page.goto("/")
    page.locator("#dailies").get_by_role("link", name="Play").first.tap()
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    page.get_by_role("button", name="Sign up and play").tap()
    table = Table(page)
    for action in DEAD_END.split():
        expect(table.stock).not_to_have_attribute("aria-disabled", "true")
        table.play([action], by="tap")

    page.locator("#offer").get_by_role("button", name="End game").tap()
    result = table.sheet("Good try")
    expect(result).to_contain_text("0 of 8 suits completed 43 cards face down")
    expect(result).to_contain_text("1st of 1 player so far")
    ada = APIClient()
    ada.force_login(daily.entries.get().player)
    board, lost = leaderboard(ada, daily), page.url

    result.locator("#ending-more-name").tap()
    result.get_by_role("button", name="Try these cards again").tap()
    page.wait_for_url(lambda url: "/games/" in url and url != lost)
    Table(page).play(WIN_LINE[:3], by="tap")
    play(ada, {"id": page.url.split("/")[-2], "seq": 3}, WIN_LINE[3:-3])
    page.reload()
    Table(page).play(WIN_LINE[-3:], by="tap")

    expect(table.sheet("You won")).to_contain_text("This would be 1st of 1 player")
    assert leaderboard(ada, daily) == board
