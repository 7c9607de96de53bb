"""Who gets the play page."""

from datetime import datetime

from playwright.sync_api import expect

from games.challenges.actions.boards import settle_due
from tests.browser.table.driver import Table
from tests.support import enter, resign, start_practice


def test_a_stranger_is_sent_to_log_in_whether_or_not_the_game_exists(ada, guest):
    for game_id in [start_practice(ada)["id"], "no-such-game"]:
        response = guest.get(f"/games/{game_id}/")
        assert response.url == f"/accounts/login/?next=/games/{game_id}/"


def test_a_guest_gets_their_own_game_and_another_player_does_not(guest, bob):
    address = f"/games/{start_practice(guest)['id']}/"
    assert guest.get(address).status_code == 200
    assert bob.get(address).status_code == 404


def test_a_settled_game_is_shown_as_its_players(new_page, ada, daily, clock):
    game = resign(ada, enter(ada, daily))
    clock.move_to(datetime.fromisoformat(game["ends_at"]))
    settle_due()
    expect(
        Table.open(new_page(), game).sheet("ada\N{RIGHT SINGLE QUOTATION MARK}s game")
    ).to_be_visible()
