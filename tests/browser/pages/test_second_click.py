"""A slow double click does one thing, whatever its first half puts under the pointer."""

from accounts.models import Token
from games.challenges.actions.hosting import host_challenge
from games.challenges.models import Challenge
from games.challenges.spares import FRIEND_POOLS
from games.engine import Rules
from tests.browser.table.driver import Table
from tests.stock import stock
from tests.support import enter


def second_half(page, control):
    """Returns whether the click was let through."""
    control.hover()
    page.evaluate("addEventListener('click', () => { sessionStorage.clicked = 1; })")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    return page.evaluate("'clicked' in sessionStorage")


def test_revoke_spares_the_token_that_moves_up(new_page, ada):
    for name in "ab":
        Token.objects.issue(ada.user, name)
    page = new_page(ada.user)
    page.goto("/accounts/data/")
    page.get_by_text("API tokens").click()
    revoke = page.get_by_role("button", name="Revoke")
    with page.expect_navigation():
        revoke.first.click()

    assert not second_half(page, revoke)
    assert Token.objects.count() == 1


def test_ending_a_game_calls_no_rematch(new_page, ada):
    stock(FRIEND_POOLS[:1], count=2)
    page = new_page(ada.user)
    Table.open(page, enter(ada, host_challenge(ada.user, Rules.CLASSIC, 1)))
    for name in ("Menu", "End game", "End game"):
        page.get_by_role("button", name=name).click()
    page.locator("#ending-more-name").click()

    assert not second_half(page, page.get_by_role("button", name="Rematch"))
    assert Challenge.objects.count() == 1
