from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from rest_framework.test import APIClient

from accounts.models import User
from games.challenges.actions.boards import settle_due
from games.challenges.models import Challenge
from games.challenges.spares import FRIEND_POOLS
from games.standings.actions import add_up_next_daily
from tests.browser.checks import assert_accessible, assert_no_sideways_scroll
from tests.browser.pages.helpers import PHONE, assert_sound, finish, names
from tests.browser.table.driver import Table
from tests.stock import stock
from tests.support import PASSWORD, enter, play, resign
from tests.vectors import WIN_LINE

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def press(page, name):
    page.get_by_role("button", name=name).click()


def copied(page):
    expect(page.get_by_text("Copied.")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def sign_up_and_start(page, username):
    """Returns an API client for the new account."""
    page.get_by_role("main").get_by_role("link", name="Play", exact=True).click()
    page.get_by_label("Username").fill(username)
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    press(page, "Sign up and play")
    page.wait_for_url("**/games/*/")
    api = APIClient()
    api.force_login(User.objects.get(username=username))
    return api


def watch(page, username, moves):
    page.get_by_role("link", name=f"Watch {username}").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(username)
    expect(page.locator("#moves")).to_have_text("0")
    page.keyboard.press("End")
    expect(page.locator("#moves")).to_have_text(str(moves))


@pytest.mark.slow
def test_two_friends_go_from_link_to_each_others_replay(new_page, ada, clock):
    host = new_page(ada.user, permissions=CLIPBOARD)
    host.goto("/friends/")
    host.get_by_text("More options").click()
    host.get_by_label("1 hour").check()
    press(host, "Create the challenge")
    expect(host.get_by_role("alert")).to_contain_text("not ready yet")
    stock(FRIEND_POOLS[:1], count=2)
    press(host, "Try again")
    expect(host.locator("live-board[data-live]")).to_be_visible()
    press(host, "Copy link")
    link, challenge = copied(host), Challenge.objects.get()
    assert_sound(host)

    friend = new_page(viewport=PHONE, permissions=CLIPBOARD)
    friend.goto(link)
    bob = sign_up_and_start(friend, "bob")
    play(bob, enter(bob, challenge), ["deal", "undo", *WIN_LINE[:-1]])
    friend.reload()
    Table(friend).play(WIN_LINE[-1:], by="key")
    expect(friend.get_by_role("dialog", name="You won")).to_contain_text("109 moves")
    expect(names(host)).to_have_text(["bob"])
    expect(host.get_by_role("link", name="Watch")).to_have_count(0)

    friend.locator("#ending-more-name").click()
    expect(friend.get_by_role("link", name="Ask the coach")).to_be_visible()
    press(friend, "Share")
    assert copied(friend).endswith(f"109 moves · 1 undo\n{link}")
    assert_accessible(friend)
    press(friend, "Rematch")
    expect(friend.get_by_text("First place is open")).to_be_visible()
    told = host.get_by_role("link", name="Go to the rematch")
    expect(told).to_have_attribute("href", urlsplit(friend.url).path)
    assert_accessible(host)

    friend.goto(link)
    resign(ada, play(ada, enter(ada, challenge), WIN_LINE[:3]))
    expect(names(friend)).to_have_text(["bob", "ada"])

    clock.shift(timedelta(hours=3))
    settle_due()
    expect(host.get_by_role("link", name="Go to the rematch")).to_be_visible()
    watch(host, "bob", moves=len(WIN_LINE) + 2)
    watch(friend, "ada", moves=3)

    host.goto("/friends/")
    expect(host.get_by_role("link", name="You came 2nd of 2. bob came first.")).to_be_visible()
    assert_sound(host)


def test_a_result_goes_to_the_share_sheet_or_is_left_selected(new_page, daily, ada):
    finish(daily, ada.user)
    page = new_page(ada.user)
    page.goto(f"/challenges/{daily.public_id}/")
    page.get_by_text("Tell your friends").click()
    text = page.locator("#result").text_content()
    page.evaluate("() => { navigator.share = async (data) => { window.shared = data; }; }")
    press(page, "Share your result")
    assert page.evaluate("window.shared") == {"text": text}

    page.evaluate("() => { navigator.share = null; delete Navigator.prototype.clipboard; }")
    press(page, "Share your result")
    expect(page.get_by_text("ready for you to copy")).to_be_visible()
    assert page.evaluate("getSelection().toString()") == text


def test_the_standings_are_sound_empty_and_full(new_page, daily, make_user, clock):
    me = make_user("W" * 40)
    finish(daily, "ada", runs=2)
    finish(daily, me)
    clock.shift(timedelta(days=3))
    settle_due()
    while add_up_next_daily():
        pass
    page = new_page(me, viewport=PHONE)
    page.goto("/standings/")
    expect(page.get_by_text("Nobody has points here yet")).to_be_visible()
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    page.get_by_role("link", name="Earlier week").click()
    expect(names(page)).to_have_text(["ada", me.username])
    assert_sound(page)
