"""The table against a real `spider serve`, which is killed and started again."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.checks import watch_console
from tests.browser.conftest import EXPECTED_NOISE
from tests.browser.table.driver import LAPTOP, Table
from tests.services import HOST
from tests.vectors import WIN_LINE, WIN_SEED

MOVES = "**/moves/"
# The last moves turn up no card, so the table can show them without the server.
START, ENDING = WIN_LINE[:-7], WIN_LINE[-7:]
# The table waits longer after each failure, and a busy machine is slow to start a site.
RETURN_MS = 120_000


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
        expect(page.locator("#unsaved")).to_contain_text(f"{unsaved} moves are not saved yet")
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
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/moves/")):
        table.act(ENDING[3])
    table.act(ENDING[4])
    assert stored() == [*ENDING[:4], "undo", ENDING[3]]
    restart_with(unsaved=2)
    table.play(ENDING[5:])

    expect(table.sheet("You won")).to_be_visible()
    assert stored() == [*ENDING[:4], "undo", *ENDING[3:]]
    assert [error for error in page.errors if not error.startswith(EXPECTED_NOISE)] == []
