"""The cards use the screen, and notices neither move them nor hide those that matter."""

from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.browser.table.screens import CARDS, assert_clear, assert_pressable, boxes, resize

# Each screen, with the least width of a card on it.
SCREENS = {
    (320, 568): 30,
    (568, 320): 44,
    (390, 844): 37,
    (844, 390): 62,
    (820, 1180): 75,
    (1440, 900): 118,
    (2560, 1440): 200,
}


def test_on_every_screen_cards_are_large_tools_in_reach_and_hints_uncovered(sit, ranked, clock):
    clock.move_to(datetime.fromisoformat(ranked["ends_at"]) - timedelta(minutes=10))
    page = sit(ranked, ["deal"] * 5).page
    expect(page.locator("#deadline")).to_be_visible()
    for (width, height), card_width in SCREENS.items():
        resize(page, (width, height))
        cards = boxes(page, CARDS)
        assert cards[0]["width"] >= card_width
        assert_pressable(page, "#table .tool, .tableau-stock")
        for tool in boxes(page, "#table .tool"):
            if min(width, height) < 480:
                assert tool["bottom"] > height - 8 if height > width else tool["left"] < 8

        page.keyboard.press("h")
        expect(page.locator(".is-aim")).to_have_count(1)
        assert boxes(page, CARDS) == cards
        pointed_at = boxes(page, ".is-hinted, .is-aim, .tableau-stock, #table .tool")
        assert_clear(page, "#message, #deadline", *pointed_at)
        assert_clear(page, "#message", *boxes(page, "#deadline"))

    resize(page, (320, 568))
    page.keyboard.press("m")
    page.get_by_text("More settings").click()
    assert_pressable(page, "#menu :is(a, button, summary, label)")
