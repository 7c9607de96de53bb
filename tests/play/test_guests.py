from datetime import timedelta

import pytest
from rest_framework.test import APIClient

from games.play.actions.deleting import erase_games, purge_abandoned
from games.play.models import Deal, Game, StoredMove
from tests.support import PASSWORD, enter, fetch, play, resign, start_practice
from tests.vectors import WIN_LINE, WIN_SEED


def statistics(api):
    return api.get("/api/v1/statistics/").json()["results"]


def sign_up_on_the_page(api):
    form = {"username": "cleo", "password1": PASSWORD, "password2": PASSWORD}
    api.post("/accounts/signup/", form, format="multipart")


def sign_up_by_api(api):
    answer = api.post("/api/v1/auth/signup/", {"username": "cleo", "password": PASSWORD})
    api.credentials(HTTP_AUTHORIZATION=f"Token {answer.json()['token']}")


def log_in(api):
    sign_up_by_api(APIClient())
    api.post("/accounts/login/", {"login": "cleo", "password": PASSWORD}, format="multipart")


@pytest.mark.parametrize("join", [sign_up_on_the_page, sign_up_by_api, log_in])
def test_a_guests_games_follow_them_into_their_account(guest, join):
    game = play(guest, start_practice(guest), ["deal"])
    resign(guest, start_practice(guest))
    someone_elses = start_practice(APIClient())
    before = statistics(guest)

    join(guest)

    assert Game.objects.filter(player__username="cleo", guest="").count() == 2
    assert statistics(guest) == before != []
    assert play(guest, game, ["undo"])["seq"] == 2
    assert fetch(guest, someone_elses).status_code == 404


def test_abandoned_guest_games_are_purged_with_their_moves_and_deals(guest, ada, clock):
    gone_guest = APIClient()
    resign(gone_guest, start_practice(gone_guest, seed="gone"))
    resign(guest, start_practice(guest, seed="finished"))
    play(guest, start_practice(guest, seed="unfinished"), ["deal"])
    start_practice(ada, seed="account")

    def seeds_after(days):
        clock.shift(timedelta(days=days))
        purge_abandoned()
        list(erase_games())
        return set(Deal.objects.values_list("secret_seed", flat=True))

    assert seeds_after(29) == {"gone", "finished", "unfinished", "account"}
    start_practice(guest, seed="later")
    assert seeds_after(2) == {"gone", "finished", "later", "account"}
    assert seeds_after(60) == {"finished", "account"}
    assert not StoredMove.secret_rows.exists()


def test_statistics_keep_kinds_of_game_apart(ada, bob, guest, daily, clock):
    for seconds, detour in ((100, []), (300, ["deal", "undo"])):
        game = play(ada, start_practice(ada, seed=WIN_SEED), detour + WIN_LINE[:-1])
        clock.shift(seconds)
        play(ada, game, WIN_LINE[-1:])
    resign(ada, start_practice(ada))
    play(ada, start_practice(ada), ["deal"])
    start_practice(ada, suits=4)
    play(ada, enter(ada, daily), ["deal"])
    resign(bob, start_practice(bob))
    clock.shift(timedelta(days=1))

    ranked, practice = statistics(ada)
    assert (ranked["ranked"], ranked["games"], ranked["best_score"]) == (True, 1, None)
    assert (practice["games"], practice["wins"], practice["win_rate"]) == (4, 2, 0.5)
    assert (practice["best_score"], practice["mean_score"]) == (1193, 1192)
    assert (practice["best_seconds"] // 100, practice["mean_seconds"] // 100) == (1, 2)
    assert statistics(guest) == []
