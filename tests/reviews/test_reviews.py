from datetime import timedelta

import pytest
from rest_framework.test import APIClient

from games.challenges.actions.boards import settle_due
from games.play.actions.deleting import erase_games
from games.reviews.actions import analysing, requesting
from games.reviews.actions.analysing import review_next
from games.reviews.models import Review
from plumbing.jobs.queues import CLAIM
from tests.support import enter, error_of, fetch, play, resign, start_practice
from tests.vectors import WIN_LINE, WIN_SEED

# Dealing this one out unplayed leaves no legal move.
LOST_SEED, LOST_LINE = "227", ["deal"] * 5


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    monkeypatch.setattr(analysing, "SECONDS_PER_POSITION", 0.2)
    monkeypatch.setattr(analysing, "SECONDS_TO_SHORTEN", 0.1)


def ask(api, game):
    return api.post(f"/api/v1/games/{game['id']}/review/")


def ended_game(api):
    return resign(api, start_practice(api, seed=WIN_SEED))


def test_a_review_finds_the_slip_and_its_line_wins_when_played_on(guest):
    game = play(guest, start_practice(guest, suits=4, seed=LOST_SEED), LOST_LINE)
    resign(guest, game)
    asked = ask(guest, game)
    assert (asked.status_code, asked.json()["status"]) == (202, "queued")

    assert review_next()
    review = fetch(guest, game, "review/").json()
    frames = fetch(guest, game, "review/positions/").json()["results"]
    body = {"seq": review["last_winnable"]}
    copy = guest.post(f"/api/v1/games/{game['id']}/play-on/", body).json()

    first, *_, last = review["verdicts"]
    assert (review["status"], review["progress"], ask(guest, game).status_code) == ("done", 1, 200)
    assert first == {"first": 0, "last": review["last_winnable"], "verdict": "winnable"}
    assert (last["last"], last["verdict"]) == (len(LOST_LINE), "lost")
    assert (frames[0]["columns"], frames[-1]["status"]) == (copy["columns"], "won")
    assert play(guest, copy, review["line"].split())["status"] == "won"
    assert not review_next()


def test_only_an_ended_game_that_the_player_may_see_is_reviewed(ada, bob):
    game = start_practice(ada)

    assert error_of(ask(ada, game)) == (409, "still_playing")
    assert error_of(fetch(ada, resign(ada, game), "review/")) == (404, "not_found")
    assert error_of(ask(bob, game)) == (404, "not_found")


def test_a_ranked_game_is_reviewed_only_once_settled(ada, bob, daily, clock):
    game = resign(ada, play(ada, enter(ada, daily), WIN_LINE[:3]))
    assert error_of(ask(ada, game)) == (403, "sealed")

    clock.move_to(daily.settles_at)
    settle_due()
    ask(bob, game)
    review_next()

    assert fetch(ada, game, "review/").json()["last_winnable"] == 3


def test_a_review_whose_worker_died_is_taken_up_again(ada, clock, monkeypatch):
    game = ended_game(ada)
    ask(ada, game)

    def killed(*args, **kwargs):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(analysing, "solve", killed)
        with pytest.raises(SystemExit):
            review_next()

    assert fetch(ada, game, "review/").json()["status"] != "done"
    assert not review_next()
    clock.shift(CLAIM)
    assert review_next()
    assert fetch(ada, game, "review/").json()["status"] == "done"


def test_a_player_may_have_three_waiting(ada, bob):
    games = [ended_game(ada) for _ in range(4)]

    assert [ask(ada, game).status_code for game in [*games, games[0]]] == [202] * 3 + [429, 202]
    assert ask(bob, ended_game(bob)).status_code == 202


def test_the_daily_limit_says_when_it_lifts(ada, clock, monkeypatch):
    monkeypatch.setattr(requesting, "PER_PLAYER_PER_DAY", 1)
    ask(ada, ended_game(ada))
    clock.shift(timedelta(hours=23))
    game = ended_game(ada)
    refusal = ask(ada, game)

    assert error_of(refusal) == (429, "review_limit")
    assert 3500 < int(refusal["Retry-After"]) <= 3600
    clock.shift(timedelta(hours=1))
    assert ask(ada, game).status_code == 202


def test_deleting_a_game_frees_its_place_in_the_queue_but_not_the_allowance(
    ada, clock, monkeypatch
):
    monkeypatch.setattr(requesting, "PER_PLAYER_PER_DAY", 2)
    monkeypatch.setattr(requesting, "WAITING_PER_PLAYER", 1)
    answers = []
    for _ in range(3):
        game = ended_game(ada)
        answers.append(ask(ada, game).status_code)
        ada.delete(f"/api/v1/games/{game['id']}/")

    assert answers == [202, 202, 429]
    list(erase_games())
    for kept in (2, 0):
        requesting.forget_orphaned_reviews()
        assert Review.with_orphans.count() == kept
        clock.shift(timedelta(hours=25))


def test_guests_share_a_limit_that_spares_accounts(ada, monkeypatch):
    monkeypatch.setattr(requesting, "WAITING_FOR_ALL_GUESTS", 1)

    answers = [ask(api, ended_game(api)) for api in (APIClient(), APIClient(), ada)]

    assert [answer.status_code for answer in answers] == [202, 429, 202]
