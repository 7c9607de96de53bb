"""Help shows on a board, and the fourth hint puts a game beneath the rest."""

import pytest

from games.challenges.models import Challenge
from tests.support import enter, fetch, leaderboard, play, resign
from tests.vectors import WIN_LINE


def play_with_hints(api, daily, line, hints):
    game = enter(api, daily)
    for action in line[:hints]:
        for _ in range(2):
            assert api.post(f"/api/v1/games/{game['id']}/hint/").status_code == 200
        game = play(api, game, [action])
    return resign(api, play(api, game, line[hints:]))


def shown(board):
    fields = ("username", "hints", "undos_used", "assisted", "medal")
    return [tuple(row[name] for name in fields) for row in board["entries"]]


@pytest.mark.parametrize("following", [False, True])
def test_an_assisted_win_ranks_after_every_other_game(ada, bob, make_api, daily, following):
    cy = make_api("cy")
    for name in ("bob", "cy"):
        ada.put(f"/api/v1/players/{name}/follow/")
    assisted = play_with_hints(ada, daily, WIN_LINE, hints=4)
    play_with_hints(bob, daily, ["deal", "undo", *WIN_LINE[:2]], hints=3)
    resign(cy, enter(cy, daily))

    board = leaderboard(ada, daily, following=following)

    assert shown(board) == [
        ("bob", 3, 1, False, True),
        ("cy", 0, 0, False, False),
        ("ada", 4, 0, True, False),
    ]
    assert (board["me"], board["total"]) == (board["entries"][2], 3)
    place = fetch(ada, assisted, "place/").json()
    assert (place["rank"], place["assisted"], place["ahead"]["username"]) == (3, True, "cy")
    assert "4 hints · streak of 1 day" in fetch(ada, assisted, "share/").json()["text"]


def test_a_challenge_without_the_rule_only_shows_the_hints(ada, daily):
    Challenge.objects.update(free_hints=None)

    play_with_hints(ada, daily, WIN_LINE[:4], hints=4)

    assert shown(leaderboard(ada, daily)) == [("ada", 4, 0, False, True)]


def test_a_shared_loss_leads_with_its_runs_and_names_no_score(ada, daily):
    game = resign(ada, play(ada, enter(ada, daily), ["d1c", "deal", "undo"]))

    lines = fetch(ada, game, "share/").json()["text"].splitlines()

    assert lines[2] == "0 of 8 suits completed · 43 cards face down · 1 undo · streak of 1 day"


def test_an_assisted_win_is_played_and_no_more_on_a_profile_and_in_the_histogram(ada, daily):
    play_with_hints(ada, daily, WIN_LINE, hints=4)

    [tally] = ada.get("/api/v1/statistics/").json()["results"]
    field = ada.get(f"/api/v1/challenges/{daily.public_id}/field/").json()

    assert (tally["games"], tally["wins"], tally["best_score"]) == (1, 0, None)
    assert "won 0 of 1" in ada.get("/players/ada/").text
    assert (field["total"], sum(bar["count"] for bar in field["histogram"])) == (1, 0)
