"""The front page's limits on a phone."""

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}


def front_page(page):
    """Its length in screens, its buttons and its menu items."""
    page.goto("/")
    screens = page.evaluate("document.documentElement.scrollHeight / innerHeight")
    buttons = page.locator(":is(button, .button, summary):visible").count()
    return screens, buttons, page.locator("nav a:visible").count()


def assert_short_for_a_visitor(page):
    screens, buttons, menu = front_page(page)
    assert screens <= 2.5
    assert buttons <= 6
    assert menu <= 5
    expect(page.locator(":is(button, .button)").first).to_be_in_viewport(ratio=1)


def assert_short_for_a_member(page):
    screens, _, menu = front_page(page)
    expect(page.get_by_role("heading", name="Hello")).to_be_visible()
    assert screens <= 3
    assert menu <= 5
