"""A win by each kind of input. The main path's test plays a game from its first move."""

import pytest
from playwright.sync_api import expect

from games.play.models import StoredMove
from tests.browser.table.driver import LAPTOP, PHONE
from tests.support import start_practice
from tests.vectors import WIN_LINE

# Wins the one-suit deal "tap-2", with every move going to the best column.
BEST_COLUMNS = """
i1g j1g d1h b1d a1g c1g e1g i1g b1i c1i j1g a1i f1g d2f deal h1b d1j h2j i1j e1d j5e i4e e10i
i11g e1i j1d e1a h1g f1d i2f h1j g9h f5i g1f g1e deal f1g g2d j1d h1g a1g f2e c1g b1g deal h1g
e1f d1e c1j i1e c1j j3c c4f deal i1a h1a e1f h10a c2f j1f i1f g1i d1g j2i c1i j1d h1b g3h b2g
c1b b2h a1b b3i b1a d5c a3j g7a a8c f6a a7c deal j1d b1h i1h a1b f1a e1b f7a g1i f1b g1d d3f a9g
d4a g9d d10f a5c d1j e7d b4a d8b b9j a4b b5h
"""
DOUBLE_TAP_MS = 450
# Played through the API. What is left has deals, long runs, empty columns and most of the runs.
OPENING = 80


@pytest.mark.parametrize(("by", "device"), [("drag", LAPTOP), ("tap", PHONE), ("key", LAPTOP)])
def test_a_game_is_won_with_one_kind_of_input(sit, practice, by, device):
    table = sit(practice, WIN_LINE[:OPENING], **device)
    table.play(WIN_LINE[OPENING:], by)

    expect(table.sheet("You won")).to_be_visible()
    moves = StoredMove.secret_rows.order_by("seq")
    assert [move.action for move in moves] == WIN_LINE
    # Someone who drags cards still clicks the stock.
    assert {move.input for move in moves[OPENING:] if move.action != "deal"} == {by}


def test_a_game_is_won_by_single_taps(sit, ada, site):
    game = start_practice(ada, suits=1, seed="tap-2")
    line = BEST_COLUMNS.split()
    table = sit(game, line[:OPENING], **PHONE)
    table.choose("One tap to move")
    for seq, action in enumerate(line[OPENING:], OPENING):
        if action == "deal":
            table.stock.tap()
        else:
            if action[0] == line[seq - 1][0]:
                table.page.wait_for_timeout(DOUBLE_TAP_MS)
            table.page.touchscreen.tap(*table.points(action)[0])
        table.wait_for_seq(seq + 1)
        table.wait_until_saved()

    expect(table.sheet("You won")).to_be_visible()
    assert [move.action for move in StoredMove.secret_rows.order_by("seq")] == line


def test_a_notice_takes_no_tap_before_it_has_its_place(sit, practice):
    table = sit(practice, **PHONE)

    is_hit = table.page.evaluate("""() => {
      document.getElementById("offer").hidden = false;
      const button = document.getElementById("offer-action");
      const {x, y, width, height} = button.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) === button;
    }""")

    assert not is_hit
    table.page.locator("#offer-action").tap(trial=True)
