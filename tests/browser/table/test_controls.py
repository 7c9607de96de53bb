"""Gestures, keys, refusals and the size of things."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from games.engine.cards import full_run
from tests.browser.checks import assert_no_sideways_scroll
from tests.browser.table.driver import PHONE
from tests.support import start_practice

# Each card of the first column, as [card, top, bottom].
FIRST_COLUMN = """async () => {
  await new Promise(requestAnimationFrame);
  const lane = document.querySelector(".tableau-lane").getBoundingClientRect();
  return [...document.querySelectorAll(".tableau-card")]
    .map((card) => [card.dataset.card, card.getBoundingClientRect()])
    .filter(([card, {x}]) => card && Math.abs(x - lane.x) < 1)
    .map(([card, {top, bottom}]) => [card, top, bottom])
    .sort((a, b) => a[1] - b[1]);
}"""


@pytest.fixture
def opening(site, ada):
    """Shows 8S QH 9H 9H 4H JH AS KS 5S 3H."""
    return start_practice(ada, suits=2, seed="spider-2")


@pytest.fixture
def tower(site, ada):
    """A deal, and the actions that pile 32 face-up cards onto column a without making a run."""
    spades, hearts = ([str(card) for card in full_run(suit)] for suit in "SH")
    mixed = [pair[i % 2] for i, pair in enumerate(zip(spades, hearts, strict=True))]
    others = [pair[i % 2] for i, pair in enumerate(zip(hearts, spades, strict=True))]
    tops = {50 + i: card for i, card in enumerate(mixed[:4])}
    tops |= {44 + i: card for i, card in enumerate(mixed[4:10])}
    tops |= {54 + i: card for i, card in enumerate(others[:10])}
    tops |= {64 + i: card for i, card in enumerate(mixed[:10])}
    rest = (spades + hearts) * 4
    for card in tops.values():
        rest.remove(card)
    cards = [tops.get(i) or rest.pop() for i in range(104)]
    gather = [f"{column}1a" for column in "bcdefghij"]
    game = start_practice(ada, suits=2, cards=" ".join(cards))
    return game, [*gather, "deal", *gather, "deal", *gather, "deal", "deal"]


def test_refusals_give_their_reason_and_cost_nothing(sit, opening, log):
    table = sit(opening, has_touch=True)
    for action, by, reason in [
        ("a1b", "drag", "one rank higher"),
        ("a2c", "drag", "Only face-up cards"),
        ("e1f", "tap", "one rank higher"),
        ("undo", "key", "nothing left to undo"),
    ]:
        table.attempt(action, by)
        expect(table.message).to_contain_text(reason)
    expect(table.page.locator("#score")).to_have_text("500")
    assert log(opening) == []


def test_taps_light_targets_and_double_taps_act_once(sit, opening, log):
    table = sit(opening, **PHONE)
    page = table.page
    page.touchscreen.tap(*table.points("a1c")[0])
    expect(page.locator(".is-target")).to_have_count(2)
    page.keyboard.press("Escape")
    expect(page.locator(".is-target")).to_have_count(0)

    page.mouse.dblclick(*table.points("j1e")[0])
    table.stock.dblclick()
    table.wait_until_saved()
    assert log(opening) == ["j1e", "deal"]


def test_a_finger_drags_a_card_and_not_the_page(sit, opening, log):
    table = sit(opening, **PHONE)
    (x, y), (to_x, _) = table.points("a1c")
    devtools = table.page.context.new_cdp_session(table.page)
    for kind, points in [
        ("touchStart", [(x, y)]),
        ("touchMove", [(x, y + 200)]),
        ("touchMove", [(to_x, y + 100)]),
        ("touchEnd", []),
    ]:
        touches = [{"x": x, "y": y} for x, y in points]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    expect(table.page.locator("#moves")).to_have_text("1")
    table.wait_until_saved()
    assert log(opening) == ["a1c"]


def test_a_screen_reader_hears_columns_moves_and_flips(sit, opening, log):
    table = sit(opening)
    heard = table.page.get_by_role("log")
    expect(table.column("a")).to_have_accessible_name("Column 1: 8 of spades, on 5 face down")
    table.column("a").press("Enter")
    expect(heard).to_contain_text("Holding 8 of spades. Fits column 3, 4.")
    for key in ["ArrowRight", "ArrowRight", "Space"]:
        table.page.keyboard.press(key)
    expect(heard).to_contain_text("Moved 8 of spades from column 1 to column 3. Turned up")

    # A touch screen reader presses the middle of each button.
    table.column("j").click()
    table.column("e").click()
    table.wait_until_saved()
    assert log(opening) == ["a1c", "j1e"]


def test_thirty_cards_are_readable_on_a_phone(sit, tower):
    table = sit(*tower, **PHONE)
    cards = table.page.evaluate(FIRST_COLUMN)
    height = cards[0][2] - cards[0][1]
    assert len(cards) == 32
    assert min(b[1] - a[1] for a, b in pairwise(cards)) >= height * 38 / 140 - 1
    assert cards[-1][2] < table.stock.bounding_box()["y"]
    assert_no_sideways_scroll(table.page)


def test_each_card_of_a_folded_column_can_be_opened(sit, tower):
    table = sit(*tower, viewport={"width": 640, "height": 360})
    page = table.page

    def readable():
        cards = page.evaluate(FIRST_COLUMN)
        assert cards[-1][2] <= 360
        strip = (cards[0][2] - cards[0][1]) * 38 / 140 - 1
        return {i for i, (a, b) in enumerate(pairwise(cards)) if b[1] - a[1] >= strip}

    seen = readable()
    assert 0 not in seen
    lane = table.column("a").bounding_box()
    page.mouse.move(lane["x"] + 9, lane["y"] + 15)
    page.mouse.down()
    for part in range(1, 9):
        page.mouse.move(lane["x"] + 9, lane["y"] + lane["height"] * part / 9)
        seen |= readable()
    assert seen == set(range(31))

    page.mouse.up()
    for _ in range(32):
        page.keyboard.press("ArrowUp")
    assert 0 in readable()
