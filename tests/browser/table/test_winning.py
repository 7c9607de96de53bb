"""A whole game by each kind of input."""

import pytest
from playwright.sync_api import expect

from games.play.models import Move
from tests.browser.table.driver import LAPTOP, PHONE
from tests.vectors import WIN_LINE


@pytest.mark.parametrize(("by", "device"), [("drag", LAPTOP), ("tap", PHONE), ("key", LAPTOP)])
def test_a_game_is_won_with_one_kind_of_input(sit, practice, by, device):
    table = sit(practice, **device)
    table.play(WIN_LINE, by)

    expect(table.sheet("You won")).to_be_visible()
    moves = Move.secret_rows.order_by("seq")
    assert [move.action for move in moves] == WIN_LINE
    # Someone who drags cards still clicks the stock.
    assert {move.input for move in moves if move.action != "deal"} == {by}
