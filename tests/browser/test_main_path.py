"""The whole service, as two people meet it."""

from playwright.sync_api import expect

from tests.browser.table.driver import Table
from tests.support import PASSWORD
from tests.vectors import WIN_LINE


def test_a_newcomer_wins_the_daily_and_a_watcher_sees_it_happen(new_page, daily):
    watcher = new_page()
    watcher.goto("/")
    watcher.evaluate("window.neverReloaded = true")

    page = new_page()
    page.goto("/")
    page.get_by_role("link", name="Play one suit").click()
    page.get_by_label("Username").fill("Zoë")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    page.get_by_role("button", name="Sign up and play").click()
    Table(page).play(WIN_LINE[:20])

    page.reload()
    Table(page).play(WIN_LINE[20:40])

    phone = new_page(daily.entries.get().player, has_touch=True)
    phone.goto(f"/challenges/{daily.public_id}/play/")
    Table(phone).play(WIN_LINE[40:], by="tap")

    expect(phone.get_by_role("dialog")).to_contain_text("1,193")
    row = watcher.locator("live-board tbody tr", has_text="Zoë")
    expect(row).to_contain_text("1,193")
    assert watcher.evaluate("window.neverReloaded")
