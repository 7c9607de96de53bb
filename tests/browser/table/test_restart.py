"""The table against a real `spider serve`, which is killed and started again."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from games.engine import GameState, Rules, position, shuffle, suggest
from tests.browser.checks import watch_console
from tests.browser.conftest import EXPECTED_NOISE
from tests.browser.table.driver import HAS_WORKER, LAPTOP, Table
from tests.harness.site import REAL_SETTINGS
from tests.services import HOST
from tests.vectors import WIN_LINE, WIN_SEED

MOVES = re.compile(r"moves/$")
START, ENDING = WIN_LINE[:-7], WIN_LINE[-7:]
# The table waits longer after each failure, and a busy machine is slow to start a site.
RETURN_MS = 120_000

# The hints win it. The browser draws a seed as eight random places in the alphabet of ids.
SEED = "spinner2"
DEAL_THE_SEED = f"""
  const random = crypto.getRandomValues.bind(crypto);
  const places = [..."{SEED}"].map((letter) => "abcdefghijkmnpqrstuvwxyz23456789".indexOf(letter));
  crypto.getRandomValues = (bytes) => bytes.length === 8 ? places : random(bytes);
"""


def winning_line():
    state = GameState.start(Rules.CLASSIC, shuffle(SEED, 1))
    while not state.is_over:
        yield str(action := suggest(position(state)))
        state = state.apply(action)


@pytest.fixture
def real_site(migrated_site, tmp_path):
    with closing(migrated_site(tmp_path)) as site:
        yield site


@pytest.mark.slow
def test_the_table_rides_out_a_killed_server(real_site, browser, tmp_path):
    web, database = real_site.serve(), tmp_path / "spider.sqlite3"
    page = browser.new_page(base_url=f"http://{HOST}:{web.port}", reduced_motion="reduce", **LAPTOP)
    watch_console(page)
    game = page.request.post("/api/v1/games/", data={"suits": 1, "seed": WIN_SEED}).json()
    for seq, action in enumerate(START):
        page.request.post(f"/api/v1/games/{game['id']}/moves/", data={"seq": seq, "action": action})
    table = Table.open(page, game)
    table.play(ENDING[:2])

    def stored():
        with closing(sqlite3.connect(database)) as reader:
            moves = reader.execute("SELECT action FROM play_storedmove ORDER BY id").fetchall()
        return [action for (action,) in moves[len(START) :]]

    def kill():
        web.process.kill()
        web.process.wait()

    def restart_with(unsaved):
        table.expect_unsaved(unsaved)
        restarted = real_site.serve(port=web.port)
        expect(table.root).to_have_attribute("data-unsaved", "0", timeout=RETURN_MS)
        return restarted

    # It dies holding a move that it has yet to store.
    with closing(sqlite3.connect(database, timeout=60)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        with page.expect_request(MOVES):
            table.act(ENDING[2])
        table.act(ENDING[3])
        kill()
    table.act("undo")
    assert stored() == ENDING[:2]
    web = restart_with(unsaved=3)

    # It dies having stored a move, whose answer never arrives.
    def lose_the_answer(route):
        route.fetch()
        kill()
        route.abort()

    page.route(MOVES, lose_the_answer, times=1)
    with page.expect_event("requestfailed", lambda request: MOVES.search(request.url)):
        table.act(ENDING[3])
    table.act(ENDING[4])
    assert stored() == [*ENDING[:4], "undo", ENDING[3]]
    restart_with(unsaved=2)
    table.play(ENDING[5:])

    expect(table.sheet("You won")).to_be_visible()
    assert stored() == [*ENDING[:4], "undo", *ENDING[3:]]
    assert [error for error in page.errors if not error.startswith(EXPECTED_NOISE)] == []


def test_with_the_server_killed_a_game_is_dealt_reloaded_and_won(migrated_site, browser, tmp_path):
    line = list(winning_line())
    with closing(migrated_site(tmp_path, settings=REAL_SETTINGS)) as site:
        web = site.serve()
        options = {"base_url": f"http://{HOST}:{web.port}", "reduced_motion": "reduce", **LAPTOP}
        page = browser.new_page(**options)
        watch_console(page)
        page.add_init_script(DEAL_THE_SEED)
        page.goto("/")
        page.wait_for_function(HAS_WORKER)
        web.process.kill()
        web.process.wait()

        page.goto("/")
        page.get_by_role("button", name="Play", exact=True).click()
        table = Table(page)
        for number, action in enumerate(line):
            if number == len(line) // 2:
                page.reload()
            table.act(action, "key")
        expect(table.sheet("You won")).to_contain_text("It will be saved later")

        site.serve(port=web.port)
        expect(table.sheet("You won")).to_contain_text("Your first win", timeout=RETURN_MS)
        games = site.query(
            "SELECT public_id, stored_status, offline, secret_seed"
            " FROM play_game JOIN play_deal ON play_deal.id = deal_id"
        )
        moves = site.query("SELECT action FROM play_storedmove ORDER BY seq")

    assert games == [(page.url.split("/")[-2], "won", True, SEED)]
    assert [action for (action,) in moves] == line
    assert [error for error in page.errors if not error.startswith(EXPECTED_NOISE)] == []
