import pytest

from games.challenges.actions.boards import settle_due
from tests.support import enter, error_of, fetch, leaderboard, play, resign, start_practice
from tests.vectors import WIN_LINE, WIN_SEED


def play_on(api, game, **body):
    return api.post(f"/api/v1/games/{game['id']}/play-on/", body)


def test_a_copy_starts_where_the_game_stood_and_can_undo_further_back(ada):
    then = play(ada, start_practice(ada, seed=WIN_SEED), WIN_LINE[:4])
    original = resign(ada, play(ada, then, ["deal"]))

    copy = play_on(ada, original, seq=4).json()

    assert copy["id"] != original["id"]
    assert all(copy[key] == then[key] for key in ("status", "seq", "score", "columns", "undos"))
    play(ada, copy, ["undo"])
    assert fetch(ada, copy, "record/").json()["actions"].split() == [*WIN_LINE[:4], "undo"]
    assert fetch(ada, original).json() == original


def test_an_expired_game_can_be_finished_as_practice_and_changes_no_result(ada, daily, clock):
    game = play(ada, enter(ada, daily), WIN_LINE[:-1])
    clock.move_to(daily.settles_at)
    settle_due()
    before = leaderboard(ada, daily), ada.get("/api/v1/statistics/").json()

    won = play(ada, play_on(ada, game).json(), WIN_LINE[-1:])

    assert (won["status"], won["ranked"]) == ("won", False)
    assert (leaderboard(ada, daily), ada.get("/api/v1/statistics/").json()) == before


@pytest.mark.parametrize(
    ("seq", "code"), [(1, "no_such_position"), (-1, "invalid"), ("0", "invalid")]
)
def test_a_position_that_the_game_never_had_is_refused(ada, seq, code):
    assert error_of(play_on(ada, start_practice(ada), seq=seq)) == (400, code)
