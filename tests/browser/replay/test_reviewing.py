import json
import re

import pytest
from playwright.sync_api import expect

from games.challenges.actions.boards import settle_due
from games.reviews.actions import analysing, requesting
from games.reviews.models import Review
from tests.browser.checks import assert_accessible
from tests.browser.pages.helpers import PHONE, assert_sound
from tests.browser.replay.test_watching import expect_move, press
from tests.reviews.test_reviews import LOST_LINE, LOST_SEED
from tests.support import enter, fetch, play, resign, start_practice
from tests.vectors import WIN_LINE, WIN_SEED


def game_on_the_table(page, api):
    page.wait_for_url(re.compile(r"/games/[^/]+/$"), wait_until="commit")
    return fetch(api, {"id": page.url.split("/")[-2]}).json()


@pytest.mark.slow
def test_a_review_leads_from_the_slip_to_playing_on(new_page, ada, monkeypatch):
    monkeypatch.setattr(analysing, "SECONDS_PER_POSITION", 0.2)
    monkeypatch.setattr(analysing, "SECONDS_TO_SHORTEN", 0.1)
    game = resign(ada, play(ada, start_practice(ada, suits=4, seed=LOST_SEED), LOST_LINE))
    page = new_page(ada.user)
    page.goto(f"/games/{game['id']}/replay/?review")
    expect(page.get_by_role("progressbar", name="Waiting for the solver")).to_be_visible()

    assert analysing.review_next()
    review = Review.objects.get()
    expect(page.locator("#review-story")).to_contain_text("no win is possible")
    expect_move(page, review.last_winnable)
    expect(page.get_by_role("img", name="Can be won")).to_have_count(review.last_winnable + 1)
    last_row = page.locator("#move-list li").last
    expect(last_row.get_by_role("img", name="Cannot be won")).to_be_visible()
    expect(page.locator("#bands .lost")).to_be_visible()
    assert_accessible(page)
    press(page, "Last move")
    page.get_by_role("button", name="Show where its win starts").click()
    expect_move(page, review.last_winnable)
    expect(page.get_by_role("button", name="Show where its win starts")).to_be_disabled()

    page.get_by_role("link", name="Watch the solver win").click()
    expect_move(page, review.last_winnable)
    press(page, "Last move")
    expect_move(page, review.last_winnable + len(review.line.split()))
    page.get_by_role("link", name="Back", exact=True).click()
    press(page, "Continue from there")
    copy = game_on_the_table(page, ada)
    assert (copy["seq"], copy["status"]) == (review.last_winnable, "playing")


def test_a_refused_review_says_why_and_can_be_asked_again(new_page, ada, monkeypatch):
    allowed = requesting.WAITING_PER_PLAYER
    monkeypatch.setattr(requesting, "WAITING_PER_PLAYER", 0)
    page = new_page(ada.user, viewport=PHONE)
    page.goto(f"/games/{resign(ada, start_practice(ada))['id']}/replay/")
    press(page, "Coach")
    page.get_by_text("Could this game have been won?").click()
    assert not Review.objects.exists()
    press(page, "Ask the solver")
    expect(page.get_by_role("alert")).to_contain_text("games waiting")
    assert_accessible(page)

    monkeypatch.setattr(requesting, "WAITING_PER_PLAYER", allowed)
    press(page, "Ask the solver")
    expect(page.get_by_role("progressbar")).to_be_visible()
    Review.objects.update(progress=0.4)
    expect(page.get_by_text("40%")).to_be_visible()

    page.route("**/review/", lambda route: route.abort())
    expect(page.get_by_role("progressbar", name="Reconnecting")).to_be_visible()
    page.unroute("**/review/")
    Review.objects.update(progress=0.6)
    expect(page.get_by_text("60%")).to_be_visible()

    page.set_viewport_size({"width": 844, "height": 390})
    cards, panel = (page.locator(part).bounding_box() for part in ("#tableau", "#review"))
    assert cards["x"] + cards["width"] <= panel["x"]


def test_an_expired_game_is_downloaded_and_continued_as_free_play(new_page, ada, daily, clock):
    game = play(ada, enter(ada, daily), WIN_LINE[:3])
    clock.move_to(daily.settles_at)
    settle_due()
    page = new_page(ada.user)
    page.goto(f"/games/{game['id']}/replay/#move=3")
    press(page, "More")
    page.get_by_text("More choices").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert json.loads(download.value.path().read_text())["actions"].split() == WIN_LINE[:3]
    assert_accessible(page)

    page.keyboard.press("Escape")
    press(page, "Continue as free play")
    copy = game_on_the_table(page, ada)
    assert (copy["columns"], copy["ranked"]) == (game["columns"], False)


def test_from_the_archive_through_the_solvers_line_to_its_deal(new_page, ada, daily, clock):
    clock.move_to(daily.settles_at)
    settle_due()
    page = new_page(ada.user)
    page.goto("/archive/")
    assert_sound(page)
    page.locator(f"main a[href='/challenges/{daily.public_id}/']").click()
    page.get_by_text("About these cards").click()
    page.get_by_role("link", name="Watch it win").click()
    expect_move(page, 0)
    assert_accessible(page)
    press(page, "Last move")
    expect_move(page, daily.par)
    page.get_by_role("button", name="Play these cards").first.click()
    assert game_on_the_table(page, ada)["seed"] == daily.deal.secret_seed


def test_a_copy_starts_at_the_opening_or_at_the_move_on_show(new_page, ada):
    game = play(ada, start_practice(ada, seed=WIN_SEED), WIN_LINE[:4])
    page = new_page(ada.user)
    for choice, seq in (("Play these cards from the start", 0), ("Continue from here", 2)):
        page.goto(f"/games/{game['id']}/replay/#move=2")
        press(page, "More")
        press(page, choice)
        copy = game_on_the_table(page, ada)
        assert (copy["seed"], copy["seq"]) == (WIN_SEED, seq)


def test_a_copy_of_a_win_is_not_its_viewers_win_and_can_be_deleted(new_page, ada):
    record = {"rules": "classic", "suits": 1, "seed": WIN_SEED, "actions": " ".join(WIN_LINE)}
    copy = ada.post("/api/v1/records/", record).json()
    page = new_page(ada.user)
    page.goto(f"/games/{copy['id']}/")
    result = page.get_by_role("dialog", name="A copy of a win")
    expect(result.locator("#ending-summary")).to_contain_text(f"{len(WIN_LINE)} were copied")

    result.get_by_text("More choices").click()
    result.get_by_role("link", name="Watch the replay").click()
    play_on = page.locator("[data-play-on=here]")
    expect_move(page, 0)
    expect(play_on).not_to_have_attribute("hidden", "")
    press(page, "Last move")
    press(page, "More")
    expect(page.get_by_role("button", name="Play these cards")).to_be_visible()
    expect(play_on).to_be_hidden()

    page.goto("/players/ada/")
    page.get_by_role("link", name="Delete").click()
    assert_sound(page)
    press(page, "Delete it")
    expect(page.get_by_text("The game is deleted.")).to_be_visible()
    assert not ada.user.games.exists()
