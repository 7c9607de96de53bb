"""Bad networks, second tabs and lapsed log-ins never lose or double a move."""

from dataclasses import replace
from itertools import count

import pytest
from django.conf import settings
from playwright.sync_api import expect

from accounts.models import User
from games.play import quota
from tests.browser.table.driver import PHONE, Table
from tests.support import PASSWORD, fetch, play, resign, start_practice
from tests.vectors import WIN_LINE, WIN_SEED

MOVES = "**/moves/"
UNSENT = "Object.keys(localStorage).filter((key) => key.includes('unsent'))"


def set_network(page, *, offline=False):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    conditions = {"latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", {"offline": offline, **conditions})
    return devtools


def test_a_sealed_game_is_finished_over_a_bad_connection(sit, ranked, log):
    start, ending = WIN_LINE[:-9], WIN_LINE[-9:]
    table = sit(ranked, start)
    page = table.page
    faults = count()

    def drop_or_fail(route):
        fault = next(faults)
        if fault in (0, 3):
            route.fetch()
            route.abort()
        elif fault == 2:
            route.fulfill(status=503, body="Restarting")
        else:
            route.continue_()

    network = set_network(page)
    page.route(MOVES, drop_or_fail)
    table.play(ending[:3])
    assert next(faults) == 6
    page.unroute(MOVES)
    network.detach()

    page.context.set_offline(True)
    expect(page.locator("#unsaved")).to_have_text(
        "No connection. New cards need the internet, and the clock keeps running."
    )
    offline = [ending[3], "undo", ending[3]]
    for action in offline:
        table.act(action)
    expect(page.locator("#unsaved")).to_contain_text("3 moves are not saved yet")
    page.context.set_offline(False)
    table.wait_until_saved()

    page.route(MOVES, lambda route: route.abort())
    unsent = [ending[4], "undo", ending[4]]
    for action in unsent:
        table.act(action)
    page.once("dialog", lambda warning: warning.accept())
    page.reload()
    table.expect_unsaved(3)
    expect(page.locator("#moves")).to_have_text(str(len(log(ranked)) + 3))
    page.unroute(MOVES)
    table.wait_until_saved()

    set_network(page)
    table.play(ending[5:])
    expect(table.sheet("You won")).to_be_visible()
    assert log(ranked) == [*start, *ending[:3], *offline, *unsent, *ending[5:]]
    assert page.evaluate(UNSENT) == []


def test_the_slower_of_two_tabs_is_shown_the_servers_position(sit, practice, log):
    first = sit(practice)
    second = Table.open(first.page.context.new_page(), practice)
    held = []
    second.page.route(MOVES, lambda route: held.append(route))
    second.act("deal", "key")
    second.act("deal", "key")
    first.play(WIN_LINE[:1])
    held[0].continue_()

    expect(second.message).to_contain_text("2 moves made here were not played")
    expect(second.stock).to_have_accessible_name("Pile: Press to deal (5 left)")
    expect(second.page.locator("#moves")).to_have_text("1")
    assert log(practice) == WIN_LINE[:1]


def test_coming_back_picks_up_moves_from_another_device(sit, practice, ada, log):
    table = sit(practice)
    play(ada, practice, WIN_LINE[:3])
    table.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(table.message).to_contain_text("another device")

    table.play(["undo", WIN_LINE[2]])
    assert log(practice) == [*WIN_LINE[:3], "undo", WIN_LINE[2]]


def test_a_lapsed_log_in_leads_back_to_the_game_and_its_unsent_move(sit, ranked, log):
    table = sit(ranked)
    page = table.page
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    table.act(WIN_LINE[0])
    page.get_by_role("link", name="Log in").click()
    page.locator("[name=login]").fill("ada")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")

    Table(page).wait_until_saved()
    assert log(ranked) == WIN_LINE[:1]


@pytest.mark.parametrize("wish", ["New game", "Start again", "End game"])
def test_what_a_sealed_game_is_asked_offline_does_not_happen_later(sit, retry, ada, wish):
    table = sit(retry)
    page = table.page
    page.context.set_offline(True)
    table.act(WIN_LINE[0])
    for name in ("Menu", wish, "End game"):
        page.get_by_role("button", name=name).click()
    expect(table.message).to_contain_text("has to wait until your moves are saved")

    page.context.set_offline(False)
    table.wait_until_saved()
    table.play(WIN_LINE[1:3])
    assert fetch(ada, retry).json()["status"] == "playing"
    assert ada.user.games.count() == 2


def test_end_game_does_not_end_a_game_that_has_moved_on_elsewhere(sit, ranked, ada):
    table = sit(ranked)
    play(ada, ranked, WIN_LINE[:2])
    for name in ("Menu", "End game", "End game"):
        table.page.get_by_role("button", name=name).click()

    table.wait_for_seq(2)
    assert fetch(ada, ranked).json()["status"] == "playing"


def test_the_result_tells_of_a_move_that_came_after_the_end(sit, ranked, ada):
    table = sit(ranked, **PHONE)
    resign(ada, ranked)
    table.attempt("deal", "tap")

    news = table.page.locator("#ending").get_by_role("alert")
    expect(news).to_contain_text("1 move made here was not played")
    expect(news).to_be_in_viewport(ratio=1)


def test_a_player_suspended_in_mid_game_is_told_so(sit, ranked, ada):
    table = sit(ranked)
    User.objects.filter(pk=ada.user.pk).update(suspended=True)
    table.act(WIN_LINE[0])
    expect(table.page.locator("#blocked")).to_contain_text("This account is suspended")

    table.page.get_by_role("link", name="Read why").click()
    table.page.wait_for_url("**/decisions/")


def test_a_guest_past_the_quota_is_told_so_and_logs_in_to_save_the_move(
    new_page, ada, log, monkeypatch
):
    page = new_page()
    page.goto(f"/practice/?suits=1&seed={WIN_SEED}")
    page.locator("form").filter(has=page.locator("[name=seed]")).evaluate("form => form.submit()")
    page.wait_for_url("**/games/*/")
    monkeypatch.setattr(quota, "ACTIONS", replace(quota.ACTIONS, per_address=0))
    Table(page).act(WIN_LINE[0])
    expect(page.locator("#blocked")).to_contain_text("the guests on your network")

    page.locator("#blocked").get_by_role("link", name="Log in").click()
    page.locator("[name=login]").fill("ada")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")

    Table(page).wait_until_saved()
    assert log({"id": ada.user.games.get().public_id}) == WIN_LINE[:1]


def test_a_proxys_refusal_is_not_a_log_out_and_loses_no_move(sit, practice, log):
    table = sit(practice)
    table.page.route(MOVES, lambda route: route.fulfill(status=403, body="Forbidden"), times=1)
    table.act(WIN_LINE[0])
    expect(table.page.locator("#blocked")).to_contain_text("proxy or firewall")

    with table.page.expect_navigation():
        table.page.get_by_role("link", name="Reload").click()
    Table(table.page).wait_until_saved()
    assert log(practice) == WIN_LINE[:1]


def leave_with_unsent_moves(table, actions):
    page, warnings = table.page, []
    page.route(MOVES, lambda route: route.abort())
    for action in actions:
        table.act(action)
    page.once("dialog", lambda warning: (warnings.append(warning.type), warning.accept()))
    page.goto("/livez")
    page.unroute(MOVES)
    assert warnings == ["beforeunload"]


@pytest.mark.parametrize("to_a_table", [False, True])
def test_leaving_unsent_moves_warns_and_any_page_sends_them(sit, retry, ada, log, to_a_table):
    table, unsent = sit(retry), [WIN_LINE[0], "undo"]
    leave_with_unsent_moves(table, unsent)

    with table.page.expect_response(f"**/{retry['id']}/pause/"):
        table.page.goto(f"/games/{start_practice(ada)['id']}/" if to_a_table else "/privacy/")
    assert log(retry) == unsent
    assert fetch(ada, retry).json()["paused"]
    assert table.page.evaluate(UNSENT) == []


def test_moves_left_behind_that_cannot_be_played_are_reported(sit, ranked, ada):
    table = sit(ranked)
    leave_with_unsent_moves(table, WIN_LINE[:1])
    resign(ada, ranked)

    table.page.goto("/privacy/")
    expect(table.page.get_by_role("alert")).to_contain_text("1 move from a game that you left")
    assert table.page.evaluate(UNSENT) == []
