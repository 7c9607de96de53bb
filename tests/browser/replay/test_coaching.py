import re

import pytest
from django.db import transaction
from playwright.sync_api import expect

from games.challenges.actions.boards import settle_due
from games.challenges.models import Challenge
from games.reviews.actions.analysing import coach_next
from games.reviews.models import Coaching
from tests.browser.checks import assert_accessible
from tests.browser.pages.helpers import assert_sound, finish
from tests.browser.replay.test_watching import assert_easy_to_press, expect_move, press
from tests.challenges.test_house import house_all
from tests.support import enter, fetch, play, resign
from tests.vectors import WIN_LINE

SCREENS = [(320, 568), (568, 320), (844, 390), (390, 844)]


def assert_lesson_in_view(page, moment):
    """All of it, clear of the cards, with one main action."""
    expect(moment.get_by_role("heading")).to_be_in_viewport(ratio=1)
    expect(moment.get_by_role("link", name="See the better plan")).to_be_in_viewport(ratio=1)
    expect(page.locator(".primary:visible")).to_have_count(1)
    cards, panel = (page.locator(part).bounding_box() for part in ("#tableau", "#review"))
    assert cards["x"] + cards["width"] <= panel["x"] or cards["y"] + cards["height"] <= panel["y"]


def test_a_phone_goes_through_a_sealed_game_with_the_coach(new_page, ada, dailies):
    game = resign(ada, play(ada, enter(ada, dailies[1]), ["deal"] * 3))
    page = new_page(ada.user, viewport={"width": 320, "height": 568})
    page.goto(f"/games/{game['id']}/replay/?coaching")
    expect(page.get_by_role("progressbar", name="Waiting for the coach")).to_be_visible()
    expect_move(page, 0)
    cards = page.locator("#tableau").bounding_box()

    # In one step, or the waiting page could read the coaching before it is put in this order.
    with transaction.atomic():
        assert coach_next()
        moments = Coaching.objects.get().secret_moments
        # The opening comes second, where a link to it must not be taken for no link.
        second, worst = sorted(moments, key=lambda moment: moment["seq"])[:2]
        assert second["seq"] == 0
        chances = [0.9, 0.8, *[0.8] * (worst["seq"] - 1), *[0.3] * (3 - worst["seq"])]
        Coaching.objects.update(secret_moments=[second, worst], chances=chances, luck=[0] * 4)
    reason = fetch(ada, game, "coaching/").json()["moments"][0]["reason"]
    moments = page.locator("#moments li")
    expect_move(page, worst["seq"])
    assert page.locator("#tableau").bounding_box() == cards
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        expect(page.get_by_role("heading", name="2 moves to learn")).to_be_in_viewport(ratio=1)
        assert_lesson_in_view(page, moments.first)
        assert_easy_to_press(page)
    expect(moments.first).to_contain_text("The chance of winning fell from 80% to 30%.")
    expect(page.locator(".tableau-stock.is-hinted")).to_be_visible()
    expect(page.locator("#solver")).to_contain_text("the face-down cards are secret")
    page.locator("#chance-plot").click(position={"x": 1, "y": 60})
    expect(page.locator("#chance-now")).to_contain_text("At the start")
    moments.first.get_by_role("button", name="Show this move").press("Enter")
    expect(moments.first.get_by_role("link")).to_be_focused()
    assert_sound(page)

    page.set_viewport_size({"width": 320, "height": 568})
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=reason)).to_be_visible()
    page.get_by_role("button", name="Make this move").focus()
    steps = len(worst["better"].split())
    for step in range(steps):
        expect(page.locator("#plan-step")).to_contain_text(f"Step {step + 1} of {steps}")
        page.keyboard.press("Enter")
    expect_move(page, worst["seq"] + steps)
    expect(page.locator("#announcer")).to_contain_text("still turning")
    assert_accessible(page)
    expect(page.get_by_role("button", name="Compare with the game")).to_be_focused()
    for side, table in (("game", "where the game got to"), ("plan", "after the plan")):
        press(page, f"Compare with the {side}")
        expect(page.locator("#plan-step")).to_contain_text(table)
        expect(page.locator(".is-target").first).to_be_visible()
    page.get_by_role("link", name="Next move to learn from").press("Enter")
    assert_lesson_in_view(page, moments.last)
    expect_move(page, 0)

    press(page, "New game")
    page.wait_for_url(re.compile(r"/games/[^/]+/$"), wait_until="commit")
    fresh = ada.user.games.latest("pk")
    assert (fresh.ranked, fresh.deal.suits) == (False, 2)


def test_a_log_in_that_lapses_during_the_wait_is_asked_for_again(new_page, ada, daily):
    game = resign(ada, play(ada, enter(ada, daily), ["deal"]))
    page = new_page(ada.user)
    page.goto(f"/games/{game['id']}/replay/?coaching")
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
    page.goto(f"/challenges/{daily.public_id}/?page=1")
    rows = page.locator("live-board tbody tr")
    expect(rows).to_have_count(2)

    house_all()
    expect(rows).to_contain_text(["quick", *["Computer player"] * 4, "idle"])
    expect(rows.last.locator(".rank")).to_have_text("2")
    assert_sound(page)

    game = play(ada, enter(ada, daily), WIN_LINE)
    page.goto(f"/games/{game['id']}/")
    expect(page.locator("#rivals")).to_contain_text("Master")
    assert_sound(page)

    page.goto("about:blank")  # A live page would reload itself as the daily settles.
    clock.move_to(daily.settles_at)
    settle_due()
    page.goto(f"/challenges/{daily.public_id}/?page=1")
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
