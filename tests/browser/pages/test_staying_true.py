"""A page that is left open learns what has changed, and says so."""

from django.conf import settings
from playwright.sync_api import expect

from games.challenges.actions import hosting
from games.challenges.spares import FRIEND_POOLS
from games.leagues.actions import managing, membership
from tests.browser.clock import hurry, open_with_clock
from tests.browser.pages.helpers import finish, names
from tests.challenges.test_house import house_all
from tests.stock import stock
from tests.support import enter, resign

POLL_MS = 30_000
SHORT = {"width": 390, "height": 400}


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

    hosting.withdraw(second, bob.user)
    hurry(page, page.locator("#call-rematch"), "Rematch")
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    page.clock.fast_forward(POLL_MS)
    hurry(page, main, "You have been logged out.")
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    way_in = f"/accounts/login/?next=%2Fchallenges%2F{challenge.public_id}%2F"
    expect(page.get_by_role("link", name="Log in again")).to_have_attribute("href", way_in)


def test_a_leagues_pages_follow_it_until_it_is_closed(new_page, ada, bob, daily):
    league = membership.start_league(ada.user, "Lunch", [1], "week")
    address = f"/leagues/{league.public_id}/"
    page = open_with_clock(new_page(ada.user, viewport=SHORT), address)
    main = page.get_by_role("main")
    expect(page.locator("live-board[data-live]")).to_be_visible()

    game = enter(ada, daily)
    hurry(page, main, "Continue")
    expect(page.locator("live-board[data-live]")).to_be_visible()
    resign(ada, game)
    page.clock.fast_forward(POLL_MS)
    hurry(page, page.locator("live-board[data-over] .mine"), "ada")
    expect(page.get_by_role("link", name="Your result")).to_be_visible()

    manage = page.context.new_page()
    manage.goto(f"{address}manage/")
    page.get_by_role("link", name="Manage the league").scroll_into_view_if_needed()
    membership.join(bob.user, league.invite)
    league = managing.renew_invite(league, ada.user)
    managing.rename(league, ada.user, "Tea")
    page.clock.fast_forward(POLL_MS)
    for each in (page, manage):
        hurry(each, each.get_by_role("main"), "This league is now called Tea.")
        expect(each.locator("#invitation")).to_contain_text(league.invite)
    assert (page.title(), page.locator("h1").inner_text()) == ("Tea · Spider", "Tea")
    expect(manage.get_by_label("Name")).to_have_value("Tea")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="OK").click()
    expect(page.get_by_role("alert")).to_have_count(0)

    managing.hand_over(league, ada.user, "bob")
    page.clock.fast_forward(POLL_MS)
    hurry(page, main, "bob now owns this league.")
    expect(page.get_by_text("Invite people")).to_be_hidden()
    assert league.invite not in page.content()
    hurry(manage, manage.get_by_role("main"), "The owner of Tea is bob.")
    manage.close()

    managing.hand_over(league, bob.user, "ada")
    hurry(page, main, "You now own this league.")
    expect(page.get_by_role("button", name="Copy link")).to_be_visible()

    managing.close(league, ada.user)
    hurry(page, main, "Tea was closed")


def test_a_result_waits_for_the_house(new_page, ada, daily):
    game = resign(ada, enter(ada, daily))
    page = open_with_clock(new_page(ada.user), f"/games/{game['id']}/")
    expect(page.locator("#ending-rank")).to_have_text("1st of 1 player so far")

    house_all()

    hurry(page, page.locator("#rivals"), "Master")
