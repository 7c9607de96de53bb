"""Lessons, puzzles and exercises, as they are played."""

import re

from playwright.sync_api import expect

from games.learning.lessons import lessons
from games.learning.models import Attempt, Exercise, Learner
from tests.browser.pages.helpers import assert_sound
from tests.browser.table.driver import LAPTOP, PHONE, Table
from tests.learning.support import MISS, OTHER_SOLUTION, blunder, make_puzzle


def press(page, name, role="button"):
    page.get_by_role(role, name=name).click()


def follow(page, name):
    with page.expect_navigation():
        press(page, name, "link")


def play(page, line, by):
    table = Table(page)
    for action in line.split():
        table.act(action, by)


def test_a_guest_on_a_phone_goes_through_the_five_lessons_into_a_game(new_page):
    page = new_page(**PHONE)
    page.goto("/")
    follow(page, "New to Spider?")
    assert_sound(page)
    follow(page, "Start")
    answer, rules = page.locator("#answer"), lessons()[:5]
    Table(page).attempt("a1b", "tap")
    expect(answer).to_contain_text("A card goes on the next higher card")
    Table(page).attempt("deal", "tap")
    expect(answer).to_contain_text("You do not need it in this lesson.")
    assert_sound(page)

    for lesson in rules:
        cards = page.locator("#tableau").bounding_box()
        if lesson is rules[1]:
            press(page, "Show me")
            expect(answer).to_have_text("Move the 8 to 6 of hearts from column 3 to column 6.")
            press(page, "Do it for me")
        else:
            play(page, lesson.solutions[0], "tap")
        expect(answer).to_have_text(lesson.done)
        expect(answer).to_be_in_viewport(ratio=1)
        assert page.locator("#tableau").bounding_box() == cards
        if lesson is not rules[-1]:
            follow(page, "Next lesson")

    press(page, "Play a whole game")
    page.wait_for_url(re.compile("/games/"))
    expect(Table(page).page).to_have_title(re.compile("One suit"))
    assert Learner.objects.get().lessons == [lesson.id for lesson in rules]


def test_a_member_solves_a_puzzle_misses_one_and_redoes_a_mistake(new_page, ada):
    make_puzzle(), make_puzzle()
    exercise = blunder(ada)
    page = new_page(ada.user, permissions=["clipboard-read", "clipboard-write"], **LAPTOP)
    answer = page.locator("#answer")
    page.goto("/learn/")
    follow(page, "Today’s puzzle")
    expect(page.locator("#task")).to_contain_text("Complete a suit in 3 moves. Do not turn up")
    expect(page.get_by_role("button", name="Pile: 5 deals left")).to_be_visible()
    press(page, "Give up")
    expect(answer).to_contain_text("That lowers your puzzle rating.")
    play(page, "d1e", "drag")
    press(page, "Undo")
    expect(answer).to_have_text("3 moves are left.")
    page.context.set_offline(True)
    play(page, OTHER_SOLUTION, "key")
    expect(answer).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    press(page, "Send again")
    expect(answer).to_have_text("Solved! Your puzzle rating goes from 1000 to 1143.")
    press(page, "Share")
    expect(page.locator("#share-text")).to_contain_text("I solved the Spider puzzle of")
    assert_sound(page)
    page.reload()
    expect(page.locator("#task")).to_contain_text("You have solved this one already.")

    follow(page, "Next puzzle")
    play(page, MISS, "drag")
    expect(answer).to_contain_text("Not this time.")
    press(page, "Show the solution")
    for step in (1, 2, 3):
        expect(answer).to_contain_text(f"Step {step} of 3")
        press(page, "Make this move")
    expect(page.get_by_role("img", name="1 of 8 suits completed")).to_be_visible()
    assert list(Attempt.objects.order_by("pk").values_list("solved", flat=True)) == [True, False]

    page.goto("/learn/")
    follow(page, "Your mistakes")
    row = Exercise.objects.filter(seq=exercise["seq"])
    play(page, row.get().secret_answers[0], "key")
    expect(answer).to_have_text("Yes, that is better than the move in your game.")
    assert_sound(page)
    assert row.get().due_at is None
