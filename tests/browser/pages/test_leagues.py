"""A league's first week, as its organiser and two newcomers live it."""

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.challenges.actions.entering import enter
from games.engine import parse_action
from games.play.actions import playing
from games.play.players import Player
from tests.browser.pages.helpers import assert_sound, names
from tests.harness.processes import eventually
from tests.leagues.support import end_the_week
from tests.support import PASSWORD
from tests.vectors import WIN_LINE

READ_CLIPBOARD = "navigator.clipboard.readText()"
NAME = "Lunch <b>break</b> " + "W" * 30


def sign_up_by(page, link, username):
    page.goto(link)
    page.get_by_label("Username").fill(username)
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Sign up and join").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(NAME)


def play(page, username, daily, actions):
    """Starts the game from the league's page, and comes back to its table once it has ended."""
    page.get_by_role("region", name="One suit").get_by_role("link", name="Play", exact=True).click()
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_url("/games/*/")
    user = User.objects.get(username=username)
    game, _ = enter(daily, user)
    for seq, action in enumerate(actions):
        playing.act(Player(user), game.public_id, seq, parse_action(action))
    if actions != WIN_LINE:
        playing.resign(Player(user), game.public_id)
    page.reload()


def copied(page, part):
    """The clipboard is written a moment after the click."""
    return eventually(lambda: part in (text := page.evaluate(READ_CLIPBOARD)) and text, seconds=20)


@pytest.mark.slow
def test_a_league_from_its_start_to_its_first_champion(new_page, make_user, daily, clock):
    ada = new_page(make_user("ada"), permissions=["clipboard-read", "clipboard-write"])
    ada.goto("/")
    ada.get_by_role("link", name="Friends").click()
    ada.get_by_role("link", name="Start a league").click()
    ada.get_by_label("Name").fill(NAME)
    ada.get_by_text("More options").click()
    ada.get_by_label("Four suits").uncheck()
    assert_sound(ada)
    ada.get_by_role("button", name="Start the league").dblclick()
    ada.wait_for_url("**/leagues/*/")
    ada.get_by_role("button", name="Copy link").click()
    link, league = copied(ada, "/join/"), ada.url

    bob, cleo = new_page(), new_page()
    sign_up_by(bob, link, "bob")
    cleo.goto(link)
    assert_sound(cleo)
    sign_up_by(cleo, link, "cleo")
    one_suit = ada.get_by_role("region", name="One suit")
    expect(ada.locator("#attendance")).to_contain_text("Not started: ada, bob, cleo")

    play(bob, "bob", daily, ["d1c"])
    expect(bob.get_by_role("link", name=f"1st of 1 in {NAME}")).to_be_visible()
    play(cleo, "cleo", daily, WIN_LINE)
    expect(names(one_suit)).to_have_text(["cleo", "bob"])
    expect(names(ada.get_by_role("region", name="This week"))).to_have_text(["cleo", "bob", "ada"])
    ada.get_by_text("Copy the results").click()
    ada.get_by_role("button", name="Copy today").click()
    assert "1. cleo · won" in copied(ada, "so far")
    play(ada, "ada", daily, [])
    ada.get_by_role("link", name=f"3rd of 3 in {NAME}").click()
    assert_sound(ada)

    bob.goto(league)
    expect(bob.get_by_text("Live").first).to_be_visible()
    ada.get_by_role("link", name="Manage the league").click()
    assert_sound(ada)
    ada.get_by_role("link", name="Remove").first.click()
    assert_sound(ada)
    ada.get_by_role("button", name="Remove them").click()
    expect(bob.get_by_text("has removed you")).to_be_visible()

    end_the_week(clock)
    cleo.goto(league)
    cleo.get_by_text("Past champions").click()
    cleo.get_by_role("link", name="Week of 10 Jun").click()
    expect(cleo.locator("#standings .notice")).to_have_text("Champion: cleo")
    assert_sound(cleo)
    cleo.get_by_text("Leave or report").click()
    cleo.get_by_role("link", name="Report its name").click()
    assert_sound(cleo)
