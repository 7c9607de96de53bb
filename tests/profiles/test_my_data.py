import json

from rest_framework.test import APIClient

from accounts.models import User
from games.engine import read_record
from games.play.actions.deleting import erase_games
from games.play.models import Deal, Game
from tests.support import PASSWORD, enter, error_of, export, fetch, leaderboard, play, resign, send
from tests.support import start_practice as practise
from tests.vectors import WIN_LINE, WIN_SEED


def delete(api, password=PASSWORD):
    return api.post("/api/v1/me/delete/", {"password": password})


def test_an_export_holds_my_games_but_no_sealed_deal(ada, bob, daily):
    play(ada, practise(ada, seed="mine"), ["deal"])
    play(ada, enter(ada, daily), WIN_LINE)
    practise(bob, seed="not-mine")

    exported = export(ada)

    practice, ranked = exported["games"]
    assert (read_record(practice).seed, read_record(practice).actions) == ("mine", ("deal",))
    assert (ranked["seed"], ranked["cards"], ranked["challenge"]) == (None, None, daily.public_id)
    assert len(ranked["moves"]) == len(WIN_LINE)
    assert WIN_SEED not in json.dumps(exported)
    assert ada.user.password not in json.dumps(exported)


def test_a_token_works_until_its_owner_revokes_it(ada, bob):
    key = ada.post("/api/v1/me/tokens/", {"name": "my bot"}).json()["token"]
    bot = APIClient(HTTP_AUTHORIZATION=f"Token {key}")

    (listed,) = bot.get("/api/v1/me/tokens/").json()["results"]
    path = f"/api/v1/me/tokens/{listed['id']}/"

    assert (listed["name"], key in str(listed)) == ("my bot", False)
    assert error_of(bot.post("/api/v1/me/tokens/")) == (403, "needs_session")
    assert (bob.delete(path).status_code, ada.delete(path).status_code) == (404, 204)
    assert bot.get("/api/v1/me/tokens/").status_code == 401


def test_deleting_an_account_keeps_its_ranked_games_without_a_name(ada, bob, dailies):
    practise(ada, seed="private")
    resign(ada, play(ada, enter(ada, dailies[0]), ["d1c"]))
    unfinished = enter(ada, dailies[1])
    resign(bob, enter(bob, dailies[0]))
    before = leaderboard(bob, dailies[0])

    assert delete(ada).status_code == 204

    after = leaderboard(bob, dailies[0])
    assert [row["username"] for row in after["entries"]] == ["[deleted]", "bob"]
    assert after["version"] > before["version"]
    assert not User.objects.named("ada").exists()
    list(erase_games())
    assert not Deal.objects.filter(secret_seed="private").exists()
    assert Game.objects.filter(player=None).count() == 2
    practise(ada)  # now as a guest, who must not inherit the ownerless games
    assert fetch(ada, unfinished).status_code == send(ada, unfinished, "deal").status_code == 404


def test_deleting_needs_the_password_and_shares_the_lock_out(ada, make_api):
    answers = [error_of(delete(ada, "a guess")) for _ in range(6)]

    assert answers == [(403, "wrong_password")] * 5 + [(429, "throttled")]
    assert error_of(delete(make_api("boss", is_staff=True))) == (409, "staff_account")
    assert User.objects.count() == 2
