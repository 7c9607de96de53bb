"""Puzzles through the API."""

from datetime import timedelta

import pytest
from rest_framework.test import APIClient

from games.engine import position
from games.learning.actions.learners import forget_old_guests
from games.learning.lessons import lesson_named
from games.learning.models import Attempt, Learner, Puzzle
from games.learning.puzzles.rating import Rating, rated
from games.profiles.actions import delete_account
from spider_site.operations.verification import differences
from tests.learning.support import MISS, OTHER_SOLUTION, SOLUTION, attempt, learning, make_puzzle
from tests.support import PASSWORD, error_of, export, start_practice

NEXT, DAILY = "/api/v1/puzzles/next/", "/api/v1/puzzles/daily/"


@pytest.fixture
def puzzle(db):
    return make_puzzle()


def test_a_puzzle_needs_no_log_in_and_does_not_give_its_solution(guest, puzzle):
    shown = guest.get(f"/api/v1/puzzles/{puzzle.public_id}/").json()

    assert set(shown) == {"id", "goal", "moves", "suits", "position", "rating"}
    assert (shown["goal"], shown["moves"], shown["position"]) == ("complete", 3, puzzle.position)
    assert SOLUTION not in guest.get(f"/learn/puzzles/{puzzle.public_id}/").text
    assert error_of(guest.get("/api/v1/puzzles/nothing/")) == (404, "not_found")


@pytest.mark.parametrize(
    ("line", "solved"),
    [(SOLUTION, True), (f" {OTHER_SOLUTION}\n", True), (MISS, False), ("d1e", False), ("", False)],
)
def test_only_a_first_attempt_is_rated_for_the_player_and_the_puzzle(ada, puzzle, line, solved):
    first, again = (attempt(ada, puzzle, actions).json() for actions in (line, SOLUTION))

    change = 143 if solved else -143
    result = {"solved": solved, "solution": SOLUTION, "rating": 1000 + change, "change": change}
    assert (first, again) == (result, result | {"solved": True, "change": 0})
    assert Puzzle.objects.get().rating == (929 if solved else 1071)
    assert list(differences()) == []


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("a1b", (422, "does_not_fit")),
        ("d5e", (422, "not_movable")),
        ("deal", (422, "not_a_move")),
        ("d1e undo", (422, "not_a_move")),
        (f"{MISS} h6d", (422, "too_long")),
        ("d1e, d4b", (400, "malformed_action")),
        (["d1e"], (400, "invalid")),
    ],
)
def test_a_bad_line_is_refused_and_not_rated(guest, puzzle, line, error):
    assert error_of(attempt(guest, puzzle, line)) == error
    assert not Learner.objects.exists()


def test_a_line_ends_at_the_first_card_that_it_turns(ada, db):
    puzzle = make_puzzle(position=position(lesson_named("move-a-card").start))

    assert "ends at the first card" in attempt(ada, puzzle, "d1f d1a").json()["detail"]
    assert attempt(ada, puzzle, "d1f").json()["solved"] is False


def test_the_next_puzzle_is_untried_and_near_the_players_rating(ada, db):
    assert error_of(ada.get(NEXT)) == (503, "not_ready")
    near = {make_puzzle(rating=rating).public_id for rating in range(800, 1001, 50)}
    far = make_puzzle(rating=1800, suits=4, goal="turn")

    assert ada.get(NEXT).json()["id"] in near
    for query in ({"suits": 4}, {"goal": "turn"}):
        assert ada.get(NEXT, query).json()["id"] == far.public_id
    assert error_of(ada.get(NEXT, {"goal": "win"})) == (400, "invalid")
    for puzzle in Puzzle.objects.exclude(pk=far.pk):
        attempt(ada, puzzle, "")
    assert ada.get(NEXT).json()["id"] == far.public_id
    attempt(ada, far, "")
    assert error_of(ada.get(NEXT)) == (503, "not_ready")
    assert "No new puzzle is ready" in ada.get("/learn/puzzles/").text


def test_a_days_puzzle_is_everyones_and_the_next_days_is_another(ada, guest, clock):
    assert error_of(guest.get(DAILY)) == (503, "not_ready")
    make_puzzle(), make_puzzle(rating=1500)
    days = []
    for _ in range(3):
        days.append(guest.get(DAILY).json()["id"])
        assert ada.get(DAILY).json()["id"] == days[-1] != ada.get(NEXT).json()["id"]
        clock.shift(timedelta(days=1))

    assert days[0] == days[2] != days[1]


def test_a_members_page_whose_log_in_has_lapsed_rates_no_guest(guest, puzzle):
    sent = {"actions": SOLUTION, "player": "somebody"}
    for route in (f"puzzles/{puzzle.public_id}/attempt/", "lessons/deal/done/"):
        assert error_of(guest.post(f"/api/v1/{route}", sent)) == (401, "not_authenticated")
    assert not Learner.objects.exists()


def test_a_guest_who_goes_on_playing_games_keeps_their_lessons(guest, clock):
    guest.post("/api/v1/lessons/deal/done/")
    for _ in range(2):
        clock.shift(timedelta(days=60))
        start_practice(guest)
    forget_old_guests()

    assert learning(guest)["lessons"] == ["deal"]


def sign_up(guest):
    fields = {"username": "new", "password1": PASSWORD, "password2": PASSWORD}
    assert guest.post("/accounts/signup/", fields, format="multipart").status_code == 302


def test_a_guests_work_follows_them_into_a_new_account_and_moves_no_puzzle(guest, puzzle):
    rating = attempt(guest, puzzle, SOLUTION).json()["rating"]
    guest.post("/api/v1/lessons/deal/done/")
    assert learning(APIClient())["lessons"] == []
    sign_up(guest)

    assert learning(guest) == {"lessons": ["deal"], "puzzle_rating": rating, "exercises": []}
    assert (Puzzle.objects.get().rating, Learner.objects.get().player.username) == (1000, "new")


def test_an_account_keeps_its_rating_and_gains_the_guests_lessons(guest, ada, puzzle):
    rating = attempt(ada, puzzle, "").json()["rating"]
    ada.post("/api/v1/lessons/deal/done/")
    attempt(guest, puzzle, SOLUTION), attempt(guest, make_puzzle(), SOLUTION)
    guest.post("/api/v1/lessons/move-a-run/done/")
    guest.post("/accounts/login/", {"login": "ada", "password": PASSWORD}, format="multipart")

    assert learning(ada)["lessons"] == ["deal", "move-a-run"]
    assert (learning(ada)["puzzle_rating"], Attempt.objects.count()) == (rating, 2)
    assert list(differences()) == []


def test_it_is_exported_and_deleted_and_a_guests_is_not_kept_for_ever(ada, guest, puzzle, clock):
    for api in (ada, guest):
        attempt(api, puzzle, MISS)
        api.post("/api/v1/lessons/deal/done/")
    data = export(ada)
    assert (data["lessons"], data["puzzle_rating"]) == (["deal"], 857)
    assert [(each["id"], each["actions"]) for each in data["puzzles"]] == [(puzzle.public_id, MISS)]

    clock.shift(timedelta(days=91))
    forget_old_guests()
    assert Learner.objects.get().player == ada.user
    delete_account(ada.user)
    assert (Learner.objects.count(), Attempt.objects.count(), Puzzle.objects.count()) == (0, 0, 1)


def test_verify_finds_a_rating_or_a_result_that_was_changed(ada, puzzle):
    attempt(ada, puzzle, MISS)
    Learner.objects.update(rating=2000)
    Attempt.objects.update(solved=True)

    assert [line.split()[0] for line in differences()] == ["Attempt", "Learner"]


def test_a_rating_moves_as_in_glickmans_own_example():
    """His three games at once give 1464 and 151.4. One after another comes out nearly the same."""
    own = Rating(1500, 200)
    for other, has_won in ((Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)):
        own = rated(own, other, has_won)

    assert own == (pytest.approx(1464, abs=1), pytest.approx(151.4, abs=0.5))
