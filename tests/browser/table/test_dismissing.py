"""What closes a dialog, and what leaves it open."""

from playwright.sync_api import expect

BESIDE = (4, 250)


def test_only_a_single_tap_beside_a_dialog_closes_it(sit, practice):
    table = sit(practice)
    page, menu = table.page, table.page.locator("#menu")
    page.get_by_role("button", name="Menu").dblclick()
    expect(menu).to_be_visible()

    menu.click(position={"x": 8, "y": 80})
    menu.get_by_role("heading").first.hover()
    page.mouse.down()
    page.mouse.move(*BESIDE)
    page.mouse.up()
    expect(menu).to_be_visible()

    page.mouse.click(*BESIDE)
    expect(menu).to_be_hidden()

    page.keyboard.press("m")
    menu.get_by_role("button", name="End game").click()
    question = table.sheet("End this game?")
    expect(question).to_be_visible()
    page.mouse.click(*BESIDE)
    expect(question).to_be_visible()
