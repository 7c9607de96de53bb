"""What a newcomer meets. A later feature must fit these limits."""

import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from playwright.sync_api import expect

from accounts.models import User
from games.challenges.actions.boards import settle_due
from games.challenges.actions.entering import enter
from games.challenges.actions.hosting import host_challenge
from games.challenges.dailies import todays_dailies
from games.challenges.spares import FRIEND_POOLS
from games.engine import Rules
from games.ladder.actions.starting import expire_ladder_games, start_ladder_game
from games.leagues.actions.membership import start_league
from games.leagues.models import League
from games.play.models import Game
from games.reviews.actions.analysing import coach_next
from games.standings.actions import add_up_next_daily
from tests.browser.checks import assert_accessible
from tests.browser.front_page import PHONE, assert_short_for_a_member, assert_short_for_a_visitor
from tests.browser.pages.helpers import finish
from tests.browser.table.driver import Table
from tests.stock import stock
from tests.support import PASSWORD, start_practice

LATER_WORDS = re.compile(
    r"\b(par|pure|provisional|bicycle|seed|record|solver|bots?|following|house|ladder|standings|"
    r"practi[cs]e|unranked|assisted|board|stock|season)\b",
    re.IGNORECASE,
)


def test_the_front_page_stays_short_however_much_goes_on(new_page, dailies, make_api, clock):
    visitor = new_page(viewport=PHONE)
    assert_short_for_a_visitor(visitor)

    me = make_api("W" * 40)
    start_ladder_game(me.user, 1)
    for _ in range(2):
        for daily in todays_dailies():
            finish(daily, me.user, runs=3)
        clock.shift(timedelta(days=1))
        settle_due()
        while add_up_next_daily():
            pass
    list(expire_ladder_games())
    for suits, daily in zip((1, 2, 4), todays_dailies(), strict=True):
        finish(daily, f"rival{suits}", runs=1)
        enter(daily, me.user)
        start_ladder_game(me.user, suits)
    stock(FRIEND_POOLS[:1])
    host_challenge(me.user, rules=Rules.CLASSIC, suits=1, hours=1, name="")
    start_practice(me)
    for number in range(6):
        start_league(me.user, f"{number} The long name of a league in a large office", [1], "week")
    EmailAddress.objects.create(user=me.user, email="me@example.com", primary=True)
    User.objects.filter(pk=me.user.pk).update(has_notice=True)

    assert_short_for_a_visitor(visitor)
    assert_short_for_a_member(new_page(me.user, viewport=PHONE))


def reach(page, control):
    """By Tab alone, on a screen that has only a first week's words."""
    expect(control).to_be_visible()
    assert LATER_WORDS.findall(page.inner_text("body")) == []
    for _ in range(40):
        if control.evaluate("(control) => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {control}")


def press(page, role, name, within="body"):
    reach(page, page.locator(within).get_by_role(role, name=name, exact=True).first)
    page.keyboard.press("Enter")


def type_in(page, label, text):
    reach(page, page.get_by_label(label, exact=True))
    page.keyboard.type(text)


def lose(page):
    Table(page).play(["deal"], by="key")
    page.keyboard.press("m")
    press(page, "button", "End game", "dialog[open]")
    press(page, "button", "End game", "dialog[open]")
    expect(page.locator("#ending")).to_be_visible()


def test_a_first_visit_by_keyboard_alone(new_page, dailies):
    page = new_page(viewport=PHONE)
    for _ in range(3):
        page.goto("/")
        press(page, "button", "Play", "main")
        lose(page)
    expect(page.locator("#ending-note")).to_contain_text("This was free play")
    kept = page.url

    press(page, "link", "Sign up to keep them")
    type_in(page, "Username", "edna")
    type_in(page, "Password", PASSWORD)
    type_in(page, "Password (again)", PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(kept)
    assert Game.objects.filter(player__username="edna").count() == 3
    expect(page.locator("#ending-keep")).to_have_count(0)
    expect(page.get_by_text("are now in your account")).to_be_visible()

    reach(page, page.locator("#ending-more summary"))
    page.keyboard.press("Enter")
    press(page, "link", "Today’s dailies")
    press(page, "link", "Play today’s daily")
    press(page, "button", "Start the game")
    lose(page)
    result = page.locator("#ending")
    expect(result).to_contain_text("1st of 1 player so far")
    expect(result.locator(".button:visible")).to_have_text(["Ask the coach"])
    press(page, "button", "Ask the coach")
    expect(result).to_contain_text("The coach is looking")
    page.wait_for_event("response", lambda answer: answer.url.endswith("/coaching/"))
    assert coach_next()
    expect(page.locator("#ending-headline")).not_to_be_empty()
    expect(result.locator(".button:visible")).to_have_count(1)
    expect(result.locator(".button:visible")).to_be_focused()
    assert_accessible(page)

    page.goto("/")
    press(page, "link", "Friends")
    press(page, "link", "Start a league")
    type_in(page, "Name of the league", "The bridge club")
    page.keyboard.press("Enter")
    reach(page, page.get_by_role("button", name="Copy link"))
    expect(page.get_by_text(League.objects.get().invite)).to_be_visible()
