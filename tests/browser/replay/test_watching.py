import re

import pytest
from playwright.sync_api import expect

from frontend.views import replay
from games.api import replays
from tests.browser.checks import assert_accessible
from tests.browser.pages.helpers import PHONE
from tests.browser.scripts import replace_script
from tests.support import fetch, play, start_practice
from tests.vectors import WIN_LINE, WIN_SEED


@pytest.fixture
def watch(site, new_page, ada):
    """Opens the replay of a game of Ada's, which is the page's `game`."""

    def open_replay(actions, move=0, **options):
        game = play(ada, start_practice(ada, seed=WIN_SEED), actions)
        page = new_page(ada.user, **options)
        page.game, page.starts = game, []
        page.on("request", lambda sent: page.starts.extend(re.findall(r"start=(\d+)", sent.url)))
        page.goto(f"/games/{game['id']}/replay/#move={move}")
        expect_move(page, min(move, game["seq"]))
        return page

    return open_replay


def expect_move(page, move):
    expect(page.locator("#moves")).to_have_text(str(move))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def assert_easy_to_press(page):
    too_small = """all => all.filter((control) => {
      const { width, height } = control.getBoundingClientRect();
      return width && Math.min(width, height) < 44;
    }).map((control) => control.outerHTML)"""
    controls = page.locator(":is(a, button, input, select, summary):not(#tableau *)")
    assert controls.evaluate_all(too_small) == []


def test_stepping_shows_and_tells_what_the_player_saw(watch, ada):
    page = watch(["deal", "undo", *WIN_LINE[:3]], viewport=PHONE)
    frames = fetch(ada, page.game, "positions/").json()["results"]
    for frame, told in zip(frames[1:4], ["Dealt", "Undone", "Moved"], strict=True):
        press(page, "Next move")
        expect(page.get_by_role("status")).to_contain_text(f"Move {frame['seq']} of 5. {told}")
        expect(page.locator("#score")).to_have_text(str(frame["score"]))
        expect(page.get_by_label(f"{frame['stock'] // 10} deals left")).to_be_visible()
        shown = page.locator(".tableau-card").evaluate_all("all => all.map((c) => c.dataset.card)")
        seen = [card for column in frame["columns"] for card in column["cards"]]
        assert sorted(filter(None, shown)) == sorted(seen)
    press(page, "Moves")
    page.get_by_role("button", name="1 deal").click()
    expect_move(page, 1)
    assert_easy_to_press(page)
    assert_accessible(page)


def test_keys_and_the_scrubber(watch):
    page = watch(WIN_LINE, move=99_999)
    expect(page.get_by_text(f"with a score of {page.game['score']:,}")).to_be_visible()
    expect(page.locator(".move-mark")).to_have_count(8)
    for key, move in [("Home", 0), ("PageDown", 10), ("ArrowRight", 11), ("ArrowLeft", 10)]:
        page.keyboard.press(key)
        expect_move(page, move)
    page.get_by_role("slider").fill("60")
    page.get_by_role("slider").press("ArrowRight")
    expect_move(page, 61)
    expect(page.locator("[aria-current=step]")).to_have_attribute("value", "61")


def test_playing_keeps_the_chosen_pace_and_stops_at_the_end(watch):
    page = watch(WIN_LINE[:8])
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.keyboard.press("Space")
    page.clock.run_for(1000)
    expect_move(page, 2)
    press(page, "Pause")
    page.clock.run_for(5000)
    expect_move(page, 2)
    page.get_by_label("Speed").select_option("8")
    press(page, "Play")
    page.clock.run_for(1000)
    expect_move(page, 8)
    press(page, "Play")
    expect_move(page, 0)


def test_a_copied_link_opens_at_its_move(watch):
    page = watch(WIN_LINE[:5], move=2, permissions=["clipboard-read", "clipboard-write"])
    press(page, "Next move")
    cards = page.locator("#tableau").bounding_box()
    press(page, "More")
    page.get_by_text("More choices").press("Space")
    press(page, "Copy a link to this move")
    expect(page.get_by_role("status")).to_contain_text("move 3 is copied. Only you")
    expect(page.locator("#message")).to_be_visible()
    assert page.locator("#tableau").bounding_box() == cards
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.endswith("/replay/#move=3")
    page.goto(link.replace("move=3", "move=5"))
    expect_move(page, 5)


def test_a_long_game_loads_on_demand_and_survives_a_failure(watch, monkeypatch):
    for module in (replays, replay):
        monkeypatch.setattr(module, "FRAMES_PER_PAGE", 50)
    page = watch(["deal", "undo"] * 160)
    expect(page.get_by_role("button", name="Later moves")).to_be_attached()
    assert "300" not in page.starts

    page.route("**/positions/*", lambda route: route.abort())
    press(page, "Last move")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    page.unroute("**/positions/*")
    press(page, "Try again")
    expect_move(page, 320)
    page.get_by_role("button", name="Earlier moves").click()
    expect_move(page, 199)
    assert page.starts.count("0") == 1


def test_another_page_can_supply_frames_marks_and_jumps(watch):
    page = watch(WIN_LINE[:5])
    script = """import { ReplayPlayer } from "./player.js";
        const address = location.pathname.replace(/(.*)replay/, "/api/v1$1positions");
        fetch(address).then((answer) => answer.json()).then(({ results }) => {
          window.player = new ReplayPlayer({ last: 4, frame: async (move) => results[move] });
          player.mark([{ move: 3, label: "<b>Slip</b>", tone: "bad" }]);
          player.addEventListener("move", ({ detail }) => { document.title = `At ${detail}`; });
        });
    """
    replace_script(page, "frontend/replay/main.js", script)
    page.reload()
    page.get_by_role("button", name="<b>Slip</b>").click()
    expect(page).to_have_title("At 3")
    expect(page.locator("#ticks .bad")).to_be_visible()
    page.evaluate("player.goTo(9)")
    expect_move(page, 4)
    assert_accessible(page)
