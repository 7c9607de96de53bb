"""Hints, questions, settings and the end of a game."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.table.driver import PHONE
from tests.support import fetch, start_practice
from tests.vectors import WIN_LINE, WIN_SEED

MIDDLE_IS_BLUE = """async (image) => {
  await image.decode();
  const canvas = new OffscreenCanvas(50, 70).getContext("2d");
  canvas.drawImage(image, 0, 0, 50, 70);
  const [red, , blue] = canvas.getImageData(25, 40, 1, 1).data;
  return blue > red;
}"""


def press(scope, name):
    scope.get_by_role("button", name=name).click()


def test_a_ranked_win_shows_its_score_par_and_place(sit, ranked):
    table = sit(ranked, WIN_LINE[:-1], color_scheme="dark", reduced_motion="no-preference")
    table.play(WIN_LINE[-1:], "key")
    result = table.sheet("You won")
    expect(result).to_contain_text("1st of 1 player so far")
    expect(result).to_be_visible()
    expect(result).to_contain_text("Score 1,193")
    expect(result).to_contain_text("A program that sees every card won in 107 moves")
    table.page.emulate_media(reduced_motion="reduce")
    assert_accessible(table.page)


def test_an_undo_and_a_hint_need_no_question(sit, ranked, ada):
    table = sit(ranked, WIN_LINE[:2])
    table.play(["undo"])
    assert not fetch(ada, ranked).json()["pure"]

    press(table.page, "Hint")
    expect(table.page.locator(".is-hinted").first).to_be_visible()
    expect(table.page.get_by_role("log")).to_contain_text("Hint: ")


def test_settings_last_and_dealing_can_ask_first(sit, practice, log):
    table = sit(practice)
    page = table.page
    for name in ["Ask before dealing", "Four-colour suits", "Sound"]:
        table.choose(name)
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-four-colour", "")

    for answer in ["Not yet", "Deal"]:
        table.attempt("deal")
        press(table.sheet("Deal new cards?"), answer)
    expect(page.locator("#moves")).to_have_text("1")
    table.wait_until_saved()
    assert log(practice) == ["deal"]


def test_the_four_colour_deck_turns_diamonds_blue_at_once(sit, ada, site):
    table = sit(start_practice(ada, suits=4, seed="spider-4"))
    ace = table.page.locator("[data-card=AD] img")
    assert ace.evaluate(MIDDLE_IS_BLUE) is False
    table.choose("Four-colour suits")
    assert ace.evaluate(MIDDLE_IS_BLUE) is True


def test_a_practice_deal_is_shared_and_restarted(sit, practice, ada, site):
    table = sit(practice, WIN_LINE[:1], permissions=["clipboard-read", "clipboard-write"])
    page = table.page
    press(page, "Menu")
    page.get_by_text("About these cards").click()
    expect(page.locator("#seed")).to_have_text(WIN_SEED)
    press(page.locator("#menu"), "Copy a link")
    expect(table.sheet("Free play")).to_contain_text("The link is copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link == f"{site}/practice/?rules=classic&suits=1&seed={WIN_SEED}"

    press(page, "Start again")
    with page.expect_navigation():
        press(page, "End game")
    restarted = fetch(ada, {"id": page.url.split("/")[-2]}).json()
    assert (restarted["seq"], restarted["seed"]) == (0, WIN_SEED)
    assert fetch(ada, practice).json()["status"] == "resigned"


def test_the_deadline_is_warned_of_and_kept(sit, ranked, clock):
    deadline = datetime.fromisoformat(ranked["ends_at"])
    clock.move_to(deadline - timedelta(minutes=9, seconds=59))
    table = sit(ranked)
    expect(table.page.locator("#deadline")).to_contain_text("This game ends in 9:")

    clock.move_to(deadline + timedelta(seconds=1))
    table.attempt(WIN_LINE[0])
    expect(table.sheet("Time ran out")).to_be_visible()


@pytest.mark.parametrize(("scheme", "device"), [("light", PHONE), ("dark", {})])
def test_the_table_and_its_sheets_pass_axe(sit, practice, scheme, device):
    table = sit(practice, color_scheme=scheme, **device)
    table.attempt("undo", "key")
    assert_accessible(table.page)
    for sheet in ["Menu", "Help"]:
        press(table.page, sheet)
        assert_accessible(table.page)
    expect(table.sheet("Help").get_by_text("Eight completed suits win")).to_be_in_viewport()
    expect(table.page.get_by_text("Open the menu.")).to_be_visible(visible=not device)
    for name in ["Close", "Menu", "End game"]:
        press(table.page, name)
    assert_accessible(table.page)
