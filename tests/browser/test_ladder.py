"""From the front page to a new rating."""

import pytest
from playwright.sync_api import expect

from games.ladder.actions.starting import annul_ladder_games, start_ladder_game
from games.ladder.models import LadderGame, Rating
from games.leagues.actions.membership import start_league
from tests.browser.pages.helpers import assert_sound
from tests.browser.table.driver import Table
from tests.ladder.support import deal_known_cards, rate_all
from tests.support import PASSWORD, play
from tests.vectors import WIN_LINE, WIN_SEED


def test_a_newcomer_goes_from_the_front_page_to_a_rating(new_page, daily, guest, monkeypatch):
    deal_known_cards(monkeypatch)
    page = new_page()
    page.goto("/")
    page.get_by_role("link", name="Play the computer").click()
    page.get_by_role("main").get_by_role("link", name="Play", exact=True).first.click()
    assert_sound(page)
    page.get_by_label("Username").fill("W" * 40)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    page.get_by_role("button", name="Sign up and play").click()

    Table(page).play(WIN_LINE[:3])
    expect(page.locator("#undo, #hint")).to_have_count(0)
    for key, tool in (("u", "undo"), ("h", "hints")):
        page.keyboard.press(key)
        expect(page.locator("#message")).to_have_text(f"This kind of game has no {tool}.")
    assert WIN_SEED not in page.content()
    player, first = LadderGame.objects.get().result.player, page.url
    guest.force_login(player)
    play(guest, {"id": first.split("/")[-2], "seq": 3}, WIN_LINE[3:-3])
    page.reload()
    table = Table(page)
    table.play(WIN_LINE[-3:])

    result = table.sheet("You won")
    expect(result).to_contain_text("Four computer players are playing the same cards")
    next_deal = result.get_by_role("button", name="New rated game")
    expect(next_deal).not_to_be_focused()
    waiting = next_deal.bounding_box()
    rate_all()
    expect(result).to_contain_text("Rating 1770, up 270")
    expect(result).to_contain_text("9 more games get you a place in the ratings.")
    assert next_deal.bounding_box() == pytest.approx(waiting, abs=1)
    expect(result.get_by_role("row").nth(1)).to_have_text("2nd You Won in 107 moves")
    expect(page.locator("#seed")).to_have_text(WIN_SEED)
    assert_sound(page)

    result.locator("#ending-more-name").click()
    result.get_by_role("link", name="Watch Club").click()
    expect(page.get_by_role("heading", name="Club’s game")).to_be_visible()
    page.go_back()
    page.get_by_role("button", name="New rated game").dblclick()
    page.wait_for_url(lambda url: "/games/" in url and url != first)
    table = Table(page)
    page.get_by_role("button", name="Menu").click()
    for _ in range(2):
        page.get_by_role("dialog").get_by_role("button", name="End game").click()
    result = table.sheet("Game ended")
    expect(result).to_be_visible()
    rate_all()
    rating = Rating.objects.get()
    expect(result).to_contain_text(f"Rating {rating.value}, down {1770 - rating.value}")

    result.locator("#ending-more-name").click()
    result.get_by_role("link", name="Ratings").click()
    expect(page.locator("tr.mine")).to_contain_text(str(rating.value))
    league = start_league(player, "Ours", [1], "week")
    for address in (page.url, "/statistics/", f"/leagues/{league.public_id}/"):
        page.goto(address)
        expect(page.get_by_role("main")).to_contain_text(str(rating.value))
        assert_sound(page)

    page.goto("/ladder/")
    game, _ = start_ladder_game(player, 1)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    continuing = page.get_by_role("link", name="Continue")
    expect(continuing).to_have_attribute("href", f"/games/{game.public_id}/")
    annul_ladder_games()
    continuing.click()
    expect(page.locator("#ending-title")).to_have_text("Cut short")
