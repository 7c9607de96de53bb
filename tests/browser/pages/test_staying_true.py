"""A page that is left open learns what has changed, and says so."""

from playwright.sync_api import expect

from games.challenges.actions import hosting
from games.challenges.spares import FRIEND_POOLS
from games.leagues.actions import managing, membership
from tests.browser.clock import hurry, open_with_clock
from tests.browser.pages.helpers import finish, names
from tests.challenges.test_house import house_all
from tests.stock import stock
from tests.support import enter, resign


def test_without_sockets_a_board_reads_itself(new_page, daily):
    page = new_page()
    page.route_web_socket("**/ws/**", lambda socket: socket.close())
    open_with_clock(page, f"/challenges/{daily.public_id}/")
    expect(page.get_by_text("First place is open")).to_be_visible()

    finish(daily, "ada")

    hurry(page, names(page), "ada")
    expect(page.locator(".connection")).to_have_text("Updates every 15 seconds")


def test_a_friend_challenge_follows_its_rivals_and_rematches(new_page, ada, bob, clock):
    stock(FRIEND_POOLS[:1], count=3)
    challenge = hosting.host_challenge(ada.user, FRIEND_POOLS[0].rules, 1)
    resign(ada, enter(ada, challenge))
    page = open_with_clock(new_page(ada.user), f"/challenges/{challenge.public_id}/")
    main = page.get_by_role("main")
    expect(main).to_contain_text("Withdraw this challenge")

    resign(bob, enter(bob, challenge))
    first, _ = hosting.rematch(challenge, bob.user)
    hurry(page, main, "A rematch has been called")
    assert "Withdraw this challenge" not in main.inner_text()
    rival = open_with_clock(new_page(), f"/challenges/{first.public_id}/")

    hosting.withdraw(first, bob.user)
    hurry(rival, rival.get_by_role("main"), "Its host has withdrawn this challenge")
    hurry(page, main, "The rematch was withdrawn")
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()

    second, _ = hosting.rematch(challenge, bob.user)
    hurry(page, page.locator(f"[href*='{second.public_id}']"), "Go to the rematch")
    assert "withdrawn" not in main.inner_text()


def test_a_league_tells_of_a_rename_a_hand_over_and_its_closing(new_page, ada, bob, dailies):
    league = membership.start_league(ada.user, "Lunch", [1], "week")
    membership.join(bob.user, league.invite)
    page = open_with_clock(new_page(bob.user), f"/leagues/{league.public_id}/")
    main = page.get_by_role("main")
    expect(page.locator("live-board[data-live]")).to_be_visible()

    managing.rename(league, ada.user, "Tea")
    hurry(page, main, "This league is now called Tea.")
    assert (page.title(), page.locator("h1").inner_text()) == ("Tea · Spider", "Tea")

    managing.hand_over(league, ada.user, "bob")
    hurry(page, main, "You now run this league.")
    expect(page.get_by_role("link", name="Invite and manage")).to_be_visible()

    managing.close(league, bob.user)
    hurry(page, main, "It may have been closed")


def test_a_result_waits_for_the_house(new_page, ada, daily):
    game = resign(ada, enter(ada, daily))
    page = open_with_clock(new_page(ada.user), f"/games/{game['id']}/")
    expect(page.locator("#ending-rank")).to_have_text("1st of 1 so far")

    house_all()

    hurry(page, page.locator("#ending-house"), "The nearest of the house is")
