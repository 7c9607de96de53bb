"""Hints, questions, settings and the end of a game."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.table.driver import PHONE, Table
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


def test_a_ranked_win_shows_its_score_par_and_rank(sit, ranked):
    table = sit(ranked, WIN_LINE[:-1], color_scheme="dark", reduced_motion="no-preference")
    table.play(WIN_LINE[-1:], "key")
    result = table.sheet("You won")
    expect(result).to_contain_text("1st of 1 so far")
    expect(result).to_be_visible()
    expect(result).to_contain_text("Score 1,193")
    expect(result).to_contain_text("Level with par, the best line of a solver")
    table.page.emulate_media(reduced_motion="reduce")
    assert_accessible(table.page)


def test_leaving_the_pure_board_is_asked_once(sit, ranked, ada):
    table = sit(ranked, WIN_LINE[:2])
    question = table.sheet("Use an undo or a hint?")
    table.attempt("undo")
    press(question, "Play on my own")
    assert fetch(ada, ranked).json()["pure"]

    press(table.page, "Hint")
    press(question, "Continue")
    expect(table.page.locator(".is-hinted").first).to_be_visible()
    expect(table.page.get_by_role("log")).to_contain_text("Hint: ")
    table.play(["undo"])
    table.page.reload()
    Table(table.page).play(["undo"])
    assert not fetch(ada, ranked).json()["pure"]


def test_settings_last_and_dealing_can_ask_first(sit, practice, log):
    table = sit(practice)
    page = table.page
    for name in ["Ask before dealing", "Four-colour suits", "Sound"]:
        table.choose(name)
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-four-colour", "")

    for answer in ["Not yet", "Deal"]:
        table.attempt("deal")
        press(table.sheet("Deal the next row?"), answer)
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
    press(page, "Copy link")
    expect(table.sheet("Practice")).to_contain_text("Link copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link == f"{site}/practice/?rules=classic&suits=1&seed={WIN_SEED}"

    press(page, "Restart this deal")
    with page.expect_navigation():
        press(page, "Leave it")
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
    for sheet in ["Help", "Menu"]:
        table.page.keyboard.press("Escape")
        press(table.page, sheet)
        assert_accessible(table.page)
    press(table.page, "Finish")
    assert_accessible(table.page)
