import re

import pytest
from playwright.sync_api import expect

from games.challenges.actions.boards import settle_due
from games.challenges.models import Challenge
from games.reviews.actions.analysing import coach_next
from games.reviews.models import Coaching
from tests.browser.pages.helpers import assert_sound, finish
from tests.browser.replay.test_watching import expect_move, press
from tests.challenges.test_house import house_all
from tests.support import enter, play, resign
from tests.vectors import WIN_LINE


def test_from_a_sealed_games_result_to_a_better_plan_and_back(new_page, ada, dailies):
    game = resign(ada, play(ada, enter(ada, dailies[1]), ["deal"] * 3))
    page = new_page(ada.user)
    page.goto(f"/games/{game['id']}/")
    page.get_by_role("link", name="Ask the coach").click()
    expect(page.get_by_role("progressbar", name="Waiting for the coach")).to_be_visible()

    assert coach_next()
    worst, second, *_ = Coaching.objects.get().secret_moments
    expect(page.get_by_role("heading", name="moves to learn from")).to_be_visible()
    expect_move(page, worst["seq"])
    expect(page.get_by_text("verdict comes when")).to_be_visible()
    moment = page.locator("#moments li").nth(1)
    expect(moment).to_contain_text(second["reason"][1:])
    moment.get_by_role("button", name="See the position").click()
    expect_move(page, second["seq"])
    page.locator("#chance-plot").click(position={"x": 1, "y": 60})
    expect(page.get_by_text("chance at the opening")).to_be_visible()
    assert_sound(page)

    moment.get_by_role("link", name="Step through the plan").click()
    expect_move(page, second["seq"])
    press(page, "Last move")
    expect_move(page, second["seq"] + len(second["better"].split()))
    expect(page.locator("#announcer")).to_contain_text("a card still turning")
    assert_sound(page)
    page.get_by_role("link", name="Back to the review").first.click()
    expect(page.get_by_role("heading", name="moves to learn from")).to_be_visible()
    expect_move(page, second["seq"])
    expect(moment).to_be_in_viewport(ratio=0.9)


def test_a_log_in_that_lapses_during_the_wait_is_asked_for_again(new_page, ada, daily):
    game = resign(ada, play(ada, enter(ada, daily), ["deal"]))
    page = new_page(ada.user)
    page.goto(f"/games/{game['id']}/")
    page.get_by_role("link", name="Ask the coach").click()
    expect(page.get_by_role("progressbar", name="Waiting for the coach")).to_be_visible()

    page.context.clear_cookies()
    expect(page.locator("#coaching-problem")).to_contain_text("log in again")


@pytest.mark.slow
def test_the_house_arrives_between_the_rows_and_can_be_watched_once_settled(
    new_page, ada, daily, clock
):
    finish(daily, "quick", won=True, runs=8, hidden=0, moves=70)
    finish(daily, "idle")
    page = new_page(ada.user)
    page.goto(f"/challenges/{daily.public_id}/")
    rows = page.locator("live-board tbody tr")
    expect(rows).to_have_count(2)

    house_all()
    expect(rows).to_contain_text(["quick", *["House"] * 4, "idle"])
    expect(rows.last.locator(".rank")).to_have_text("2")
    assert_sound(page)

    game = play(ada, enter(ada, daily), WIN_LINE)
    page.goto(f"/games/{game['id']}/")
    expect(page.locator("#ending-house")).to_contain_text("You beat")
    assert_sound(page)
    page.goto("/")
    expect(page.locator(".house-mark")).to_have_count(12)
    assert_sound(page)

    page.goto("about:blank")  # A live page would reload itself as the daily settles.
    clock.move_to(daily.settles_at)
    settle_due()
    page.goto(f"/challenges/{daily.public_id}/")
    expect(rows).to_have_count(7)
    assert_sound(page)
    page.get_by_role("link", name="Watch Master").click()
    expect_move(page, 0)
    press(page, "Last move")
    expect_move(page, Challenge.objects.get(pk=daily.pk).house[-1]["moves"])
    assert_sound(page)


def test_a_later_page_leaves_out_the_marks_above_it(new_page, daily):
    for number in range(52):
        finish(daily, f"player{number}", won=True, runs=8, hidden=0, moves=100 + 2 * number)
    for level, moves in (("expert", 201), ("master", 101)):
        daily.deal.house_games.create(level=level, won=True, runs=8, moves=moves)
    page = new_page()
    page.goto(f"/challenges/{daily.public_id}/?page=2")

    expect(page.locator("live-board tbody tr")).to_have_text(
        [re.compile(name) for name in ("player50", "Expert", "player51")]
    )
