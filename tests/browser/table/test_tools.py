"""Hints, redo, the ways to end a game, and the practice clock."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from games.engine import parse_action, read_record
from games.play.formats import FORMATS, Kind
from tests.browser.checks import assert_accessible, assert_no_sideways_scroll
from tests.browser.table.driver import PHONE, Table
from tests.browser.table.screens import assert_offer_is_out_of_the_way
from tests.support import fetch, play, start_practice
from tests.vectors import WIN_LINE, WIN_SEED

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", {value, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def press(scope, name):
    scope.get_by_role("button", name=name).click()


def test_the_fourth_hint_asks_first_wherever_the_others_were_taken(sit, ranked, ada):
    table = sit(ranked, **SMALL_PHONE)
    page, left = table.page, table.page.locator("#hints-left")
    expect(left).to_have_text("3 left")
    game = ranked
    for action in WIN_LINE[:2]:
        ada.post(f"/api/v1/games/{game['id']}/hint/")
        game = play(ada, game, [action])
    press(page, "Hint")
    expect(table.root).to_have_attribute("data-seq", "2")
    expect(left).to_have_text("1 left")

    ada.post(f"/api/v1/games/{game['id']}/hint/")
    press(page, "Hint")
    expect(page.locator(".is-hinted").first).to_be_visible()
    expect(left).to_have_text("0 left")

    table.play(WIN_LINE[2:3], "key")
    page.reload()
    question = Table(page).sheet("Take another hint?")
    press(page, "Hint")
    expect(question).to_contain_text("earns no points")
    assert_accessible(page)
    press(question, "Play on my own")
    assert fetch(ada, game).json()["hints"] == 3
    press(page, "Hint")
    press(question, "Take the hint")
    expect(left).to_have_text("4 used")
    expect(page.locator(".is-hinted").first).to_be_visible()
    assert_no_sideways_scroll(page)


def test_only_a_first_game_says_what_to_do_and_a_hint_says_why(sit, practice, ada):
    table = sit(practice)
    expect(table.message).to_contain_text("Press the pile to deal")
    press(table.page, "Hint")
    expect(table.message).to_contain_text(re.compile(r"turns up a card.*Press Hint again"))
    press(table.page, "Hint")
    expect(table.message).to_contain_text("Choice 2 of")
    assert fetch(ada, practice).json()["hints"] == 1

    table.play(WIN_LINE[:1])
    expect(table.message).to_be_hidden()
    expect(Table.open(table.page, start_practice(ada)).message).to_be_hidden()


def test_redo_goes_several_deep_outlasts_a_reload_and_yields_to_another_action(sit, practice, log):
    first = WIN_LINE[:3]
    table = sit(practice, [*first, "undo", "undo", "undo"])
    redo = table.page.locator("#redo")
    expect(redo).to_have_attribute("aria-disabled", "false")
    for _ in range(2):
        table.page.keyboard.press("Control+y")
    expect(table.page.locator("#score")).to_have_text("492")
    table.wait_until_saved()
    expect(redo).to_have_attribute("aria-disabled", "false")
    table.play(["deal"])
    expect(redo).to_have_attribute("aria-disabled", "true")
    assert log(practice)[6:] == [*first[:2], "deal"]


def test_a_dead_end_is_named_and_ended_at_one_press(sit, ada, site):
    game = start_practice(ada, suits=4, seed="227")
    table = sit(game, ["deal"] * 4, **SMALL_PHONE)
    page, offer = table.page, table.page.locator("#offer")
    expect(page.locator("#face-down")).to_have_text("44")
    expect(page.get_by_role("img", name="0 of 8 suits completed")).to_be_visible()
    expect(page.locator("#redo")).to_be_hidden()
    table.play(["deal"])
    expect(offer).to_be_visible()
    assert_offer_is_out_of_the_way(page)
    assert_accessible(page)
    press(page, "Hint")
    press(page, "Undo")
    expect(offer).to_be_hidden()

    press(page, "Redo")
    press(offer, "End game")
    expect(page.locator("#ending")).to_be_visible()
    assert fetch(ada, game).json().items() >= {"status": "resigned", "hints": 0}.items()


def test_ending_early_asks_first(sit, practice, ada):
    table = sit(practice, WIN_LINE[:1])
    for answer, status in [("Keep playing", "playing"), ("End game", "resigned")]:
        press(table.page, "Menu")
        press(table.page, "End game")
        press(table.sheet("End this game?"), answer)
        expect(table.page.locator("#ending")).to_be_visible(visible=status == "resigned")
        assert fetch(ada, practice).json()["status"] == status


def test_one_press_plays_the_last_joins(sit, practice, ada):
    state = read_record({"suits": 1, "seed": WIN_SEED}).start()
    while state.table.unseen:
        state = state.apply(parse_action(WIN_LINE[state.seq]))
    table = sit(practice, WIN_LINE[: state.seq])
    expect(table.page.locator("#offer")).to_contain_text("Only easy moves")
    expect(table.page.locator("#end-game")).to_have_text("Finish")
    assert_offer_is_out_of_the_way(table.page)
    table.page.get_by_role("button", name="Finish").dblclick()

    expect(table.page.locator("#ending")).to_be_visible()
    game = fetch(ada, practice).json()
    assert game["status"] == "won"
    assert state.seq + 1 < game["seq"] <= len(WIN_LINE)


def test_a_practice_clock_stops_while_the_table_is_hidden_or_closed(new_page, clock, practice, ada):
    page = new_page(ada.user)
    with page.expect_response("**/resume/"):
        Table.open(page, practice)
    with page.expect_response("**/pause/"):
        page.evaluate(SET_HIDDEN, True)
    clock.shift(3600)
    with page.expect_response("**/resume/") as resumed:
        page.evaluate(SET_HIDDEN, False)
    assert not resumed.value.json()["paused"]
    assert resumed.value.json()["seconds"] < 3600

    page.evaluate("delete document.hidden")
    page.goto("/how-to-play/")
    for _ in range(200):
        if fetch(ada, practice).json()["paused"]:
            break
        page.wait_for_timeout(50)
    assert fetch(ada, practice).json()["paused"]


def test_a_pause_that_a_busy_server_refused_is_sent_again(new_page, practice, ada):
    page = new_page(ada.user)
    with page.expect_response("**/resume/"):
        Table.open(page, practice)
    busy = {"status": 503, "headers": {"Retry-After": "1"}, "json": {"code": "busy", "detail": "."}}
    page.route("**/pause/", lambda route: route.fulfill(**busy), times=1)

    with page.expect_response(lambda answer: answer.url.endswith("/pause/") and answer.ok):
        page.evaluate(SET_HIDDEN, True)

    assert fetch(ada, practice).json()["paused"]


def test_a_format_without_undo_or_hints_has_no_button_or_key_for_them(
    sit, practice, log, monkeypatch
):
    strict = replace(FORMATS[Kind.PRACTICE], undo=False, hints=False)
    monkeypatch.setitem(FORMATS, Kind.PRACTICE, strict)
    table = sit(practice, WIN_LINE[:1])
    for key in ["u", "Control+z", "Control+y", "h", "d"]:
        table.page.keyboard.press(key)
    table.wait_until_saved()

    assert log(practice) == [WIN_LINE[0], "deal"]
    expect(table.message).to_be_hidden()
    table.page.keyboard.press("?")
    expect(table.page.get_by_text("Open the menu.")).to_be_visible()
    expect(table.page.get_by_text(re.compile("Undo|Redo|Hint"))).to_have_count(0)
