import json
from datetime import timedelta

import pytest
from playwright.sync_api import expect
from rest_framework.test import APIClient

from accounts.follows import follow
from accounts.models import User
from games.challenges.actions.boards import anonymise_entries, settle_due
from games.challenges.divisions import Division
from games.challenges.models import DeletedPlayer
from games.challenges.rankings import PAGE_SIZE
from games.play.models import Game
from tests.browser.checks import assert_no_sideways_scroll
from tests.browser.pages.helpers import PHONE, assert_sound, finish, names
from tests.support import enter, leaderboard, play, resign
from tests.vectors import WIN_SEED


def open_board(page, challenge, query=""):
    page.goto(f"/challenges/{challenge.public_id}/{query}")
    expect(page.locator("live-board[data-live]")).to_be_visible()
    return page


def test_a_result_reaches_the_rankings_without_a_reload(new_page, daily, ada):
    page = new_page()
    page.goto("/rankings/")
    board = page.get_by_role("region", name="One suit")
    expect(board.get_by_text("First place is open")).to_be_visible()

    resign(ada, play(ada, enter(ada, daily), ["deal"]))

    expect(names(page)).to_have_text(["ada"])
    expect(board.get_by_text("0 of 8 completed", exact=True)).to_be_visible()
    expect(board.get_by_text("44 face down")).to_be_visible()
    expect(board.get_by_text("First place is open")).to_be_hidden()


def test_my_button_follows_a_game_that_i_end_elsewhere(new_page, daily, ada):
    game = enter(ada, daily)
    page = open_board(new_page(ada.user), daily)
    expect(page.get_by_role("link", name="Continue")).to_be_visible()
    resign(ada, game)
    expect(page.get_by_role("link", name="Your result")).to_be_visible()


def test_a_row_shows_why_it_ranks_where_it_does(new_page, daily):
    win = {"won": True, "runs": 8, "hidden": 0}
    finish(daily, "helped", **win, score=1190, hints=90, division=Division.ASSISTED)
    finish(daily, "quitter", score=500)
    finish(daily, "winner", **win, score=1150, hints=1, undos_used=2)
    page = open_board(new_page(viewport=PHONE), daily)
    rows = page.locator("tbody tr")
    expect(rows).to_contain_text(["winner", "quitter", "more than 3 hints", "helped"])
    expect(rows.first.get_by_text("1 hint · 2 undos")).to_be_hidden()
    page.get_by_role("link", name="Show the full list").click()
    expect(rows.first.get_by_text("1 hint · 2 undos")).to_be_visible()
    expect(rows.first.get_by_text("Score 1,150")).to_be_visible()
    expect(rows.nth(1)).not_to_contain_text("500")
    expect(page.locator("[data-medal] bdi")).to_have_text(["winner"])


def test_an_ended_board_on_a_small_screen_in_forced_colours(new_page, daily, clock):
    finish(daily, "ada", runs=3, hidden=12, moves=1234, seconds=4000, hints=2, undos_used=120)
    clock.move_to(daily.settles_at)
    settle_due()
    page = new_page(viewport={"width": 320, "height": 640}, forced_colors="active")
    page.goto(f"/challenges/{daily.public_id}/?page=1")
    expect(names(page)).to_have_text(["ada"])
    page.get_by_text("Filters").click()

    is_cut = "(all) => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.textContent)"
    cut = page.locator("tbody small").evaluate_all(is_cut)
    look = "(tab) => getComputedStyle(tab).textDecorationLine"
    tabs = [page.get_by_role("link", name=name).evaluate(look) for name in ("All games", "No undo")]
    assert (cut, tabs) == ([], ["underline", "none"])
    assert_no_sideways_scroll(page)


def test_the_pure_board_leaves_out_games_with_an_undo(new_page, daily, ada, bob):
    page = open_board(new_page(), daily, "?board=pure")
    resign(ada, play(ada, enter(ada, daily), ["deal", "undo"]))
    resign(bob, enter(bob, daily))
    expect(names(page)).to_have_text(["bob"])
    page.get_by_role("link", name="All games").click()
    expect(names(page)).to_have_text(["bob", "ada"])


@pytest.mark.slow
def test_my_row_follows_me_from_page_to_page(new_page, daily, ada, make_user):
    for index in range(PAGE_SIZE + 2):
        finish(daily, f"rival{index}", runs=1)
    me = make_user("me")
    finish(daily, me, moves=9)
    page = open_board(new_page(me), daily)
    my_rank = page.locator(".mine .rank")
    expect(names(page)).to_have_text([*(f"rival{n}" for n in (0, 1, 2, 3, 4, 50, 51)), "me"])
    expect(page.locator(".gap")).to_have_text("45 more players")
    page.get_by_role("link", name="Show the full list").click()
    expect(names(page)).to_have_count(PAGE_SIZE + 3)
    expect(my_rank).to_have_text("53")

    resign(ada, enter(ada, daily))
    expect(my_rank).to_have_text("54")
    expect(names(page).nth(-2)).to_have_text("ada")

    page.get_by_role("button", name="Next").click()
    expect(names(page)).to_have_text(["rival50", "rival51", "ada", "me"])
    expect(page.get_by_role("button", name="Next")).to_be_disabled()
    expect(page.get_by_text("You are 54th of 54 so far")).to_be_visible()
    expect(page.locator("#field dd")).to_have_text(["54", "0", "0%"])
    expect(page.get_by_text("0 of 8 suits completed: 2 games, including yours")).to_be_attached()
    assert_sound(page)
    page.get_by_role("button", name="Previous").click()
    expect(names(page).first).to_have_text("rival0")


def test_a_hostile_username_stays_text(new_page, daily, make_user):
    hostile = '"><img src=x onerror=alert(1)>{{7}}'
    user = make_user("mallory")
    finish(daily, user)
    # Sign-up refuses such a name, but the pages must not depend on that.
    User.objects.filter(pk=user.pk).update(username=hostile)
    page = new_page(user)
    for address in ("/rankings/", f"/challenges/{daily.public_id}/"):
        page.goto(address)
        expect(names(page)).to_have_text([hostile])
        assert set(page.locator("bdi:visible").all_inner_texts()) == {"Spider", hostile}
        expect(page.locator("img[src=x]")).to_have_count(0)


def test_a_dropped_socket_returns_and_old_frames_are_ignored(new_page, daily):
    finish(daily, "ada")
    current = leaderboard(APIClient(), daily)

    def frame(version, username):
        entries = [{**current["entries"][0], "username": username}]
        return json.dumps({**current, "version": version, "entries": entries})

    sockets = []

    def accept(socket):
        sockets.append(socket)
        socket.send(frame(10 * len(sockets), f"socket{len(sockets)}"))

    page = new_page()
    page.route_web_socket("**/ws/**", accept)
    open_board(page, daily)
    expect(names(page)).to_have_text(["socket1"])

    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    sockets[0].send(frame(9, "stale"))
    sockets[0].close()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    expect(names(page)).to_have_text(["socket1"])

    page.clock.resume()
    expect(names(page)).to_have_text(["socket2"])


def test_settling_shows_the_seed_to_those_watching(new_page, daily, clock):
    page = open_board(new_page(), daily)
    clock.shift(timedelta(hours=15))
    settle_due()
    expect(page.locator("#seed")).to_have_text(WIN_SEED)
    expect(page.locator("#seed")).to_be_hidden()
    page.get_by_text("Check the shuffle").click()
    expect(page.get_by_text("Your browser has checked, and the seed matches.")).to_be_visible()

    page.get_by_role("button", name="Play these cards").click()
    page.wait_for_url("**/games/*/")
    assert Game.objects.filter(kind="retry", deal=daily.deal).exists()


def test_a_small_field_and_the_players_i_follow(new_page, daily, ada, bob, make_user):
    me, gone = make_user("me"), make_user("gone")
    finish(daily, me, runs=3)
    finish(daily, gone, won=True, runs=8, hidden=0, moves=daily.par)
    anonymise_entries(gone, DeletedPlayer.objects.create())
    follow(me, bob.user)
    game = play(bob, enter(bob, daily), ["deal"])
    page = open_board(new_page(me), daily)
    page.get_by_text("How everyone is doing").click()
    figures = page.locator("#field dd:visible")
    expect(figures).to_have_text(["2", "1"])
    expect(page.locator(".histogram")).to_be_hidden()
    expect(names(page)).to_have_text(["[deleted]", "me"])
    expect(page.locator("tbody").get_by_role("link")).to_have_attribute("href", "/players/me/")

    resign(ada, enter(ada, daily))
    expect(figures).to_have_text(["3", "1"])

    page.get_by_text("Filters").click()
    page.get_by_role("link", name="Players you follow").click()
    expect(names(page)).to_have_text(["me"])
    resign(bob, game)
    expect(names(page)).to_have_text(["me", "bob"])
    expect(page.locator(".mine .rank")).to_have_text("1")


@pytest.mark.slow
def test_going_back_returns_to_the_same_page_of_a_board(new_page, daily):
    for index in range(PAGE_SIZE + 1):
        finish(daily, f"player{index}", moves=index)
    page = open_board(new_page(), daily, "?page=1")
    page.get_by_role("button", name="Next").click()
    expect(names(page)).to_have_text([f"player{PAGE_SIZE}"])
    names(page).click()
    page.wait_for_url("**/players/*/")

    page.go_back()
    expect(names(page)).to_have_text([f"player{PAGE_SIZE}"])
    open_board(page, daily, "?page=9")
    expect(names(page)).to_have_count(PAGE_SIZE)
