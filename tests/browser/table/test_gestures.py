"""Chords, keyboard layouts and drags that do not end in a drop."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.driver import PHONE, strike
from tests.support import play, start_practice

# The 7 of spades in column a fits the 8 in column b.
CARDS = (
    "6H 6S JH JS 3H 8H 8H KH 5H 5H 6S 6H JS 3H 3S 8S 8S KS 5S 5S 6H 6S JH 3S 3H 8H "
    "KH 5H 5H TH 6S JH JS 3H 3S 8S KS 5S 5S TS 6H JS JH 3S KH KS KH AS AH AS 7S 8H "
    "8S KS AH AS AH AS AH 9S 9H 9S 9H 9S 9H 9S 9H 4S 4H 4S 4H 4S 4H 4S 4H QS QH QS "
    "QH QS QH QS QH 7H 7S 7H 7S 7H 7S 7H 2S 2H 2S 2H 2S 2H 2S 2H TS TH TS TH TS TH "
)
CTRL, SHIFT = 2, 8


@pytest.fixture
def game(site, ada):
    return start_practice(ada, suits=2, cards=CARDS)


def test_each_chord_does_its_own_thing_or_nothing(sit, game, log):
    table = sit(game, ["a1b"])
    played = ["a1b"]
    for chord, action in [
        ("d", "deal"),
        ("u", "undo"),
        ("Control+Shift+Z", "deal"),
        ("Control+z", "undo"),
        ("Control+y", "deal"),
        ("Meta+z", "undo"),
        *((chord, None) for chord in ["Control+Alt+z", "Control+Meta+z", "Control+Shift+Y"]),
        *((chord, None) for chord in ["Alt+u", "Meta+u", "Meta+d", "z"]),
        ("Meta+Shift+z", "deal"),
        ("Control+Shift+Z", None),
    ]:
        table.page.keyboard.press(chord)
        played += [action] if action else []
        expect(table.root).to_have_attribute("data-seq", str(len(played)))
        table.wait_until_saved()
    expect(table.message).to_have_text("There is nothing to redo.")
    assert log(game) == played


def test_keys_work_on_any_layout(sit, game, log):
    table = sit(game)
    for key in [
        ("&", "Digit1"),  # AZERTY
        ("é", "Digit2"),
        ("\N{CYRILLIC SMALL LETTER YA}", "KeyZ", CTRL),
        ("\N{CYRILLIC SMALL LETTER VE}", "KeyD"),
        ("\N{CYRILLIC SMALL LETTER GHE}", "KeyU"),
        ("\N{CYRILLIC CAPITAL LETTER YA}", "KeyZ", CTRL | SHIFT),
        ("z", "KeyW", CTRL),  # AZERTY again, whose own Z this is
        # None of these is a command: AZERTY's Ctrl+W, Dvorak's E, and the symbols over 1 and 2.
        ("w", "KeyZ", CTRL),
        ("e", "KeyD"),
        ("!", "Digit1", SHIFT),
        ("@", "Digit2", SHIFT),
    ]:
        strike(table.page, *key)
        table.wait_until_saved()
    assert log(game) == ["a1b", "undo", "deal", "undo", "deal", "undo"]


def test_a_replay_reads_a_key_before_its_place_and_leaves_chords_alone(new_page, ada, game):
    play(ada, game, ["a1b", "deal"])
    page = new_page(ada.user)
    page.goto(f"/games/{game['id']}/replay/")
    expect(page.locator("#place")).to_have_text("0 of 2")
    strike(page, "-", "Digit6")
    expect(page.locator("#speed")).to_have_value("0.5")
    strike(page, "End", "End", CTRL)
    strike(page, "ArrowRight", "ArrowRight")
    expect(page.locator("#place")).to_have_text("1 of 2")


def test_a_drag_that_is_interrupted_or_leaves_the_felt_plays_nothing(sit, game, log):
    table = sit(game)
    page, mouse = table.page, table.page.mouse
    start, end = table.points("a1b")

    def click(button):
        mouse.down(button=button)
        mouse.up(button=button)

    def open_and_close_the_menu():
        page.keyboard.press("m")
        page.keyboard.press("Escape")

    for interrupt in [
        lambda: click("right"),
        lambda: click("middle"),
        lambda: mouse.move(end[0], 10),
        lambda: mouse.move(end[0], 900),
        lambda: page.keyboard.press("Escape"),
        lambda: page.evaluate("dispatchEvent(new Event('blur'))"),
        open_and_close_the_menu,
    ]:
        mouse.move(*start)
        mouse.down()
        mouse.move(*end)
        expect(page.locator(".is-carried")).to_have_count(1)
        interrupt()
        mouse.up()
        expect(page.locator(".is-carried, .is-held")).to_have_count(0)
        expect(table.root).to_have_attribute("data-seq", "0")

    table.play(["a1b"])
    assert log(game) == ["a1b"]


def test_a_second_finger_or_a_cancelled_touch_puts_the_cards_back(sit, game):
    table = sit(game, **PHONE)
    start, end = ({"x": x, "y": y, "id": 0} for x, y in table.points("a1b"))
    devtools = table.page.context.new_cdp_session(table.page)

    def touch(kind, *points):
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    for ending in [
        [("touchStart", end, {"x": 300, "y": 300, "id": 1}), ("touchEnd",)],
        [("touchCancel",)],
    ]:
        touch("touchStart", start)
        touch("touchMove", end)
        expect(table.page.locator(".is-carried")).to_have_count(1)
        for step in ending:
            touch(*step)
        expect(table.page.locator(".is-carried, .is-held")).to_have_count(0)
        expect(table.root).to_have_attribute("data-seq", "0")
