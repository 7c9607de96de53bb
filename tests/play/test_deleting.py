"""Games that count on no board are their player's to delete, and lists leave out empty ones."""

import pytest

from games.play.actions.deleting import erase_games
from games.play.models import Deal, Game
from tests.frontend.test_statistics_page import words
from tests.support import enter, error_of, fetch, play, resign, start_practice
from tests.vectors import WIN_LINE, WIN_SEED


def delete(api, game):
    return api.delete(f"/api/v1/games/{game['id']}/")


def upload(api, actions):
    record = {"rules": "classic", "suits": 1, "seed": WIN_SEED, "actions": " ".join(actions)}
    return api.post("/api/v1/records/", record).json()


@pytest.mark.parametrize("who", ["ada", "guest"])
def test_a_practice_game_and_a_copy_go_with_their_deals(request, who, bob):
    api = request.getfixturevalue(who)
    for game in (play(api, start_practice(api), ["deal"]), upload(api, WIN_LINE)):
        assert error_of(delete(bob, game)) == (404, "not_found")
        assert delete(api, game).status_code == 204
        assert error_of(delete(api, game)) == (404, "not_found")
    list(erase_games())
    assert (Game.objects.count(), Deal.objects.count()) == (0, 0)


def test_a_ranked_game_stays_and_its_retry_goes(ada, daily):
    ranked = resign(ada, enter(ada, daily))
    retry = ada.post(f"/api/v1/challenges/{daily.public_id}/retry/").json()

    assert error_of(delete(ada, ranked)) == (422, "no_delete")
    assert ada.post(f"/games/{ranked['id']}/delete/").status_code == 422
    assert delete(ada, retry).status_code == 204
    assert fetch(ada, ranked).status_code == 200


def test_games_that_were_only_dealt_crowd_out_no_real_one(ada, dailies):
    real = play(ada, start_practice(ada), ["deal"])
    dealt = [start_practice(ada) for _ in range(11)]
    for address in ("/practice/", "/players/ada/", "/"):
        html = ada.get(address).text
        assert real["id"] in html
        assert not any(game["id"] in html for game in dealt)


def test_a_copy_is_offered_for_resuming_only_once_it_has_been_played_in(ada, dailies):
    copy = upload(ada, WIN_LINE[:5])
    assert (copy["inherited"], copy["pure"]) == (5, False)
    assert not any(copy["id"] in ada.get(address).text for address in ("/", "/practice/"))
    assert "Continue" not in words(ada.get("/players/ada/"))

    play(ada, copy, WIN_LINE[5:6])
    assert all(copy["id"] in ada.get(address).text for address in ("/", "/practice/"))


def test_a_watched_win_is_listed_as_a_copy(ada):
    upload(ada, WIN_LINE)
    listed = words(ada.get("/players/ada/"))
    assert "Free play · One suit A win with a score of" in listed
    assert f"{len(WIN_LINE)} moves copied" in listed
