"""A win rate is public, so nothing but play may move it."""

from datetime import timedelta

import pytest

from games.play.actions.deleting import erase_games
from tests.support import PASSWORD, export, play, resign, start_practice
from tests.vectors import WIN_LINE, WIN_SEED

pytestmark = pytest.mark.sqlite


def tallies(api):
    return api.get("/api/v1/statistics/").json()["results"]


def win(api, first=()):
    return play(api, start_practice(api, seed=WIN_SEED), [*first, *WIN_LINE])


@pytest.mark.parametrize("who", ["ada", "guest"])
def test_deleting_games_changes_no_figure(request, who, clock):
    api = request.getfixturevalue(who)
    left = play(api, start_practice(api), ["deal"])
    clock.shift(timedelta(days=1))
    games = [left, resign(api, start_practice(api)), start_practice(api), win(api)]
    win(api, first=["deal", "undo"])
    [before] = tallies(api)
    assert (before["games"], before["wins"]) == (4, 2)

    for game in games:
        assert api.delete(f"/api/v1/games/{game['id']}/").status_code == 204
    list(erase_games())

    assert tallies(api) == [before]


def test_a_deleted_game_follows_a_guest_into_their_account_and_its_export(guest, make_user):
    make_user("ada")
    guest.delete(f"/api/v1/games/{resign(guest, start_practice(guest))['id']}/")
    guest.post("/accounts/login/", {"login": "ada", "password": PASSWORD}, format="multipart")

    assert [tally["games"] for tally in tallies(guest)] == [1]
    assert [game["won"] for game in export(guest)["deleted_games"]] == [False]


def test_a_game_under_way_is_no_loss_until_it_has_been_left_for_a_day(ada, clock):
    win(ada)
    play(ada, start_practice(ada), ["deal"])
    assert [(tally["wins"], tally["games"]) for tally in tallies(ada)] == [(1, 1)]

    clock.shift(timedelta(days=1))
    assert [(tally["wins"], tally["games"]) for tally in tallies(ada)] == [(1, 2)]


def test_scores_are_those_of_wins(ada):
    resign(ada, start_practice(ada))
    assert (tallies(ada)[0]["best_score"], tallies(ada)[0]["mean_score"]) == (None, None)

    score = win(ada)["score"]
    assert (tallies(ada)[0]["best_score"], tallies(ada)[0]["mean_score"]) == (score, score)
