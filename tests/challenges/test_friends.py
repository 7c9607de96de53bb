from datetime import datetime, timedelta

import pytest

from games.challenges.actions import hosting
from games.challenges.actions.boards import settle_due
from games.challenges.models import Challenge
from games.challenges.spares import FRIEND_POOLS
from games.profiles.actions import delete_account
from tests.stock import stock
from tests.support import enter, error_of, resign
from tests.vectors import WIN_SEED


@pytest.fixture
def _in_stock(db, clock):
    stock(FRIEND_POOLS[:1], count=4)


pytestmark = pytest.mark.usefixtures("_in_stock")


def host(api, **terms):
    return api.post("/api/v1/challenges/", {"suits": 1, **terms})


def stored(challenge):
    return Challenge.objects.get(public_id=challenge["id"])


def hours(challenge, start, end):
    span = datetime.fromisoformat(challenge[end]) - datetime.fromisoformat(challenge[start])
    return span / timedelta(hours=1)


def test_a_challenge_is_secret_until_it_settles_two_hours_after_closing(ada, guest, clock):
    challenge = host(ada).json()
    path = f"/api/v1/challenges/{challenge['id']}/"

    assert (challenge["host"], challenge["date"], challenge["par"]) == ("ada", None, 107)
    assert hours(challenge, "opens_at", "closes_at") == 24
    assert (guest.get(path).json()["seed"], challenge["solution"]) == (None, None)
    assert error_of(guest.get(f"{path}positions/")) == (403, "sealed")
    clock.shift(timedelta(hours=26))
    settle_due()
    assert guest.get(path).json()["seed"] == WIN_SEED
    assert guest.get(f"{path}positions/").json()["results"][-1]["status"] == "won"


def test_only_its_host_and_players_find_it_listed(ada, bob, make_api):
    challenge = host(ada).json()
    resign(bob, enter(bob, stored(challenge)))
    cleo = make_api("cleo")

    listed = [api.get("/api/v1/challenges/").json()["results"] for api in (ada, bob, cleo)]

    assert listed == [[challenge], [challenge], []]
    assert challenge["id"] not in cleo.get("/api/v1/players/bob/").content.decode()
    assert cleo.get("/api/v1/players/bob/games/").json()["results"] == []


def test_everyone_who_calls_a_rematch_gets_the_same_new_deal(ada, bob, daily):
    challenge = host(ada, hours=3).json()
    path = f"/api/v1/challenges/{challenge['id']}/"
    assert error_of(bob.post(f"{path}rematch/")) == (403, "no_rematch")
    enter(bob, stored(challenge))

    first, second = bob.post(f"{path}rematch/"), ada.post(f"{path}rematch/")

    assert (first.status_code, second.status_code) == (201, 200)
    assert first.json()["id"] == second.json()["id"] == ada.get(path).json()["rematch"]
    assert stored(first.json()).deal != stored(challenge).deal
    assert hours(first.json(), "opens_at", "closes_at") == 3
    enter(ada, daily)
    assert ada.post(f"/api/v1/challenges/{daily.public_id}/rematch/").status_code == 403


def test_friends_never_take_a_dailys_deal(ada, dailies):
    response = host(ada, suits=2)

    assert error_of(response) == (503, "not_ready")
    assert response["Retry-After"]


def test_a_player_has_a_daily_limit(ada, bob, clock, monkeypatch):
    monkeypatch.setattr(hosting, "PER_PLAYER_PER_DAY", 1)
    host(ada)

    assert error_of(host(ada)) == (429, "challenge_limit")
    assert host(bob).status_code == 201
    clock.shift(timedelta(days=1))
    assert host(ada).status_code == 201


@pytest.mark.parametrize(
    "terms",
    [{"hours": 0}, {"hours": 169}, {"hours": 1.5}, {"suits": 3}, {"suits": True}, {"rules": "x"}],
)
def test_wrong_terms_are_refused(ada, guest, terms):
    assert error_of(host(ada, **terms)) == (400, "invalid")
    assert error_of(host(guest)) == (401, "not_authenticated")


def withdraw(api, challenge):
    return api.post(f"/api/v1/challenges/{challenge['id']}/withdraw/")


def test_a_name_is_tidied_shown_as_text_and_passed_to_the_rematch(ada, guest):
    challenge = host(ada, name="  <b>Friday</b>\tfinal ").json()
    rematch = ada.post(f"/api/v1/challenges/{challenge['id']}/rematch/").json()

    assert challenge["name"] == rematch["name"] == "<b>Friday</b> final"
    assert host(ada).json()["name"] == ""
    for page in (guest.get(f"/challenges/{challenge['id']}/"), ada.get("/friends/")):
        assert "&lt;b&gt;Friday&lt;/b&gt; final" in page.text
        assert "<b>Friday" not in page.text


def test_a_name_goes_from_every_rematch_with_its_hosts_account(ada, bob):
    challenge = host(ada, name="Ada at forty").json()
    for _ in range(2):
        enter(bob, stored(challenge))
        challenge = bob.post(f"/api/v1/challenges/{challenge['id']}/rematch/").json()
    host(bob, name="His own")

    delete_account(ada.user)

    assert sorted(Challenge.objects.values_list("name", flat=True)) == ["", "", "", "His own"]


def test_a_withdrawn_challenge_takes_nobody_and_leaves_its_hosts_game_alone(ada, bob):
    challenge = host(ada, name="Oops").json()
    game = enter(ada, stored(challenge))

    assert error_of(withdraw(bob, challenge)) == (403, "not_host")
    first, again = withdraw(ada, challenge).json(), withdraw(ada, challenge).json()

    assert first == again == challenge | {"withdrawn": True, "name": ""}
    assert error_of(bob.post(f"/api/v1/challenges/{challenge['id']}/play/")) == (409, "closed")
    assert "has withdrawn this challenge" in bob.get(f"/challenges/{challenge['id']}/").text
    assert ada.get("/api/v1/challenges/").json()["results"] == []
    assert resign(ada, game)["seed"] is None


def test_one_that_another_has_entered_or_that_has_closed_stays(ada, bob, clock):
    entered, closed = host(ada).json(), host(ada, hours=1).json()
    page = f"/challenges/{entered['id']}/"
    assert "Withdraw it" in ada.get(page).text
    enter(bob, stored(entered))
    clock.shift(timedelta(hours=1))

    assert error_of(withdraw(ada, entered)) == (409, "entered")
    assert error_of(withdraw(ada, closed)) == (409, "closed")
    assert "Withdraw it" not in ada.get(page).text
    assert "cannot be withdrawn" in ada.post(f"{page}withdraw/", follow=True).text


def test_withdrawing_a_rematch_allows_another_but_saves_none_of_the_daily_limit(ada, monkeypatch):
    monkeypatch.setattr(hosting, "PER_PLAYER_PER_DAY", 3)
    path = f"/api/v1/challenges/{host(ada).json()['id']}/"
    ada.post(f"/challenges/{ada.post(f'{path}rematch/').json()['id']}/withdraw/")

    assert ada.get(path).json()["rematch"] is None
    assert ada.post(f"{path}rematch/").status_code == 201
    assert error_of(host(ada)) == (429, "challenge_limit")
