"""What closes a dialog or the phone menu, and what leaves it open."""

from playwright.sync_api import expect

from tests.browser.table.driver import PHONE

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
    menu.get_by_role("button", name="Finish").click()
    question = table.sheet("Finish here?")
    expect(question).to_be_visible()
    page.mouse.click(*BESIDE)
    expect(question).to_be_visible()


def test_the_phone_menu_shuts_by_its_button_by_escape_and_when_the_focus_leaves(new_page):
    page = new_page(**PHONE)
    page.goto("/privacy/")
    button = page.get_by_role("button", name="Menu")
    menu = page.get_by_role("navigation", name="Site")
    for shut in (
        button.tap,
        lambda: page.keyboard.press("Escape"),
        page.get_by_role("link", name="Log in").focus,
    ):
        button.tap()
        expect(menu).to_be_visible()
        shut()
        expect(menu).to_be_hidden()
