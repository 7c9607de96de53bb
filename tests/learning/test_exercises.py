"""A player's own mistakes, tried again."""

from datetime import timedelta

import pytest

from games.learning.actions.new_exercises import set_next_exercises
from games.learning.models import Exercise
from games.play.actions.deleting import erase_games
from games.profiles.actions import delete_account
from games.reviews.actions.grading import grade_next_game
from games.reviews.models import Grade
from spider_site.operations.verification import differences
from tests.learning.support import blunder, learning
from tests.support import error_of, export, play, resign, start_practice


@pytest.fixture
def exercise(ada, clock):
    return blunder(ada)


def answer(api, exercise, action):
    route = f"/api/v1/games/{exercise['game']}/exercises/{exercise['seq']}/"
    return api.post(route, {"action": action})


def test_each_mistake_is_an_exercise_with_more_than_one_right_move(ada, exercise):
    mistakes = Grade.objects.get().secret_mistakes
    assert sorted(each["seq"] for each in mistakes) == [
        each["seq"] for each in learning(ada)["exercises"]
    ]
    [coachs, other, *_] = Exercise.objects.get(seq=exercise["seq"]).secret_answers

    assert answer(ada, exercise, other).json() == {
        "solved": True,
        "solution": coachs,
        "due_at": None,
    }
    assert exercise not in learning(ada)["exercises"]
    assert list(differences()) == []


@pytest.mark.parametrize("action", ["deal", None])
def test_a_missed_one_comes_back_although_it_is_then_got_right(ada, exercise, clock, action):
    missed = answer(ada, exercise, action).json()
    assert answer(ada, exercise, missed["solution"]).json() == missed | {"solved": True}
    assert (missed["solved"], exercise in learning(ada)["exercises"]) == (False, False)

    clock.shift(timedelta(days=3))
    assert learning(ada)["exercises"][0] == exercise


def test_a_bad_answer_is_no_miss_and_nobody_else_can_answer(ada, bob, exercise):
    assert error_of(answer(ada, exercise, "a9b")) == (422, "not_movable")
    assert error_of(answer(ada, exercise, "undo")) == (422, "nothing_to_undo")
    assert error_of(answer(ada, exercise | {"seq": 99}, "deal")) == (404, "not_found")
    assert error_of(answer(bob, exercise, "deal")) == (404, "not_found")
    assert bob.get(f"/games/{exercise['game']}/again/{exercise['seq']}/").status_code == 404
    assert (learning(ada)["exercises"][0], learning(bob)["exercises"]) == (exercise, [])


def test_a_theme_leads_to_its_lesson_and_its_exercises(ada, exercise):
    page = ada.get("/learn/progress/").text
    assert "/learn/lessons/move-before-you-deal/" in page
    assert "/learn/mistakes/?theme=early_deal" in page

    assert "/again/" in ada.get("/learn/mistakes/", {"theme": "early_deal"}).url
    assert ada.get("/learn/mistakes/", {"theme": "disorder"}).url == "/learn/"


@pytest.mark.parametrize("whole_account", [False, True])
def test_they_are_exported_and_go_with_their_game(ada, exercise, whole_account):
    assert export(ada)["exercises"][0]["game"] == exercise["game"]

    if whole_account:
        delete_account(ada.user)
    else:
        ada.delete(f"/api/v1/games/{exercise['game']}/")
        assert learning(ada)["exercises"] == []
        list(erase_games())
    assert not Exercise.objects.exists()


def test_a_harmless_move_that_began_a_poor_plan_is_no_exercise(ada, exercise):
    row = Exercise.objects.get(seq=exercise["seq"])
    better, harmless, *_ = row.secret_answers
    game = resign(ada, play(ada, start_practice(ada, suits=2, seed="42"), [harmless]))
    grade_next_game()
    blamed = [{"seq": 0, "better": better, "theme": "other"}]
    Grade.objects.filter(game__public_id=game["id"]).update(secret_mistakes=blamed)

    assert (row.seq, set_next_exercises()) == (0, True)
    assert not Exercise.objects.filter(game__public_id=game["id"]).exists()
