"""Starting, joining, running and leaving a league."""

import pytest
from django.db import connection

from games.challenges.actions.hosting import host_challenge
from games.challenges.spares import FRIEND_POOLS
from games.engine import Rules
from games.leagues.actions import membership
from games.leagues.models import League
from games.profiles.actions import delete_account
from tests.browser.pages.helpers import finish
from tests.leagues.support import LAST_WEEK, at, end_the_week, join, points, start
from tests.stock import stock
from tests.support import PASSWORD, at_once, enter, error_of, export, resign


def names(api, league):
    return [name for name, _ in points(api, league)]


def test_members_list_it_and_only_its_owner_has_its_secrets(ada, bob, dailies):
    league = start(ada, name=" Lunch \n break ", suits=[4, 1, 4], season="month")
    joined, again = join(bob, league), join(bob, league)

    assert (league["name"], league["suits"], league["season"]) == ("Lunch break", [1, 4], "month")
    assert league["link"] == f"http://testserver/leagues/join/{league['invite']}/"
    assert joined.json() == again.json() == league | dict.fromkeys(("invite", "link", "feed"))
    assert ada.get("/api/v1/leagues/").json() == {"results": [league], "next": None}
    assert names(bob, league) == ["ada", "bob"]


@pytest.mark.parametrize(
    "terms",
    [
        *({"name": name} for name in ("", " ", "x" * 51, "a\0", "\u202eevil", "\u200b", 5, None)),
        *({"suits": suits} for suits in ([], [3], 1, "1", [[1]], [True])),
        {"season": "all"},
    ],
    ids=ascii,
)
def test_wrong_terms_are_refused_by_name(ada, terms):
    response = ada.post("/api/v1/leagues/", {"name": "Ours", **terms})

    assert error_of(response) == (400, "invalid")
    assert response.json()["fields"].keys() == terms.keys()


def test_a_name_can_be_in_any_script(ada):
    for name in ("Família Müller", "家族", "👨‍👩‍👧", "می‌خواهم"):
        assert start(ada, name=name)["name"] == name


def test_only_the_owner_runs_it(league, ada, bob):
    body = {"name": "Mine", "username": "ada"}
    for part in ("rename/", "renew-invite/", "renew-feed/", "remove/", "hand-over/"):
        assert error_of(bob.post(at(league, part), body)) == (403, "not_owner")
    assert error_of(bob.delete(at(league))) == (403, "not_owner")
    assert ada.get(at(league)).json() == league

    assert ada.post(at(league, "hand-over/"), {"username": "BOB"}).json()["invite"] is None
    assert error_of(ada.post(at(league, "rename/"), body)) == (403, "not_owner")
    assert bob.post(at(league, "rename/"), body).json()["name"] == "Mine"
    assert bob.delete(at(league)).status_code == 204
    assert ada.get(at(league)).status_code == join(ada, league).status_code == 404


def test_only_another_member_can_be_removed_or_made_the_owner(league, ada, cleo):
    for part in ("remove/", "hand-over/"):
        for username in ("ada", "cleo", "nobody"):
            refusal = ada.post(at(league, part), {"username": username})
            assert error_of(refusal) == (409, "not_member")


def test_a_removed_member_stays_out_until_the_link_is_renewed(league, ada, bob, cleo):
    league = ada.post(at(league, "remove/"), {"username": "bob"}).json()

    assert bob.get(at(league)).status_code == 404
    assert error_of(join(bob, league)) == (403, "removed")
    assert export(bob)["removed_from_leagues"] == [league["id"]]
    renewed = ada.post(at(league, "renew-invite/")).json()
    assert error_of(join(cleo, league)) == (404, "not_found")
    assert join(bob, renewed).status_code == 200


@pytest.mark.parametrize("way", ["leaving", "deleting"])
def test_an_owner_who_goes_passes_it_on_and_the_last_closes_it(league, ada, bob, cleo, way):
    def go(api):
        if way == "leaving":
            assert api.post(at(league, "leave/")).status_code == 204
        else:
            assert api.post("/api/v1/me/delete/", {"password": PASSWORD}).status_code == 204

    join(cleo, league)
    go(ada)
    assert (bob.get(at(league)).json()["owner"], names(bob, league)) == ("bob", ["bob", "cleo"])
    go(cleo)
    go(bob)
    assert not League.objects.exists()


def test_a_suspended_player_starts_joins_and_inherits_nothing(league, ada, bob, cleo):
    other = start(cleo)
    join(cleo, league)
    bob.user.suspended = True
    bob.user.save()

    assert error_of(bob.post("/api/v1/leagues/", {"name": "x"})) == (403, "suspended")
    assert error_of(join(bob, other)) == (403, "suspended")
    ada.post(at(league, "leave/"))
    assert bob.get(at(league)).json()["owner"] == "cleo"


def test_the_export_lists_my_leagues(league, ada, bob, daily, clock):
    mine = {"id": league["id"], "name": "Lunch break", "joined_on": "2030-06-15", "left_on": None}
    finish(daily, ada.user, won=True, runs=8, hidden=0)
    end_the_week(clock)

    assert export(ada)["leagues"] == [mine | {"is_owner": True, "points": {LAST_WEEK: 100}}]
    assert export(bob)["leagues"] == [mine | {"is_owner": False, "points": {}}]


def test_an_account_that_is_switched_off_runs_no_league(league, ada, bob, cleo):
    join(cleo, league)
    bob.user.is_active = False
    bob.user.save()
    refused = ada.post(at(league, "hand-over/"), {"username": "bob"})
    ada.user.is_active = False
    ada.user.save()

    assert error_of(refused) == (409, "inactive_member")
    assert cleo.get(at(league)).json()["owner"] == "cleo"


def test_a_link_gives_accounts_only_while_its_maker_can_renew_it(make_api, bob, guest, settings):
    settings.SPIDER_SIGNUP = "invite"
    boss = make_api("boss", is_staff=True, is_superuser=True)
    join(bob, league := start(boss))

    def sign_up(name):
        terms = {"username": name, "password": PASSWORD, "invite": league["invite"]}
        return guest.post("/api/v1/auth/signup/", terms).status_code

    assert sign_up("early") == 201
    assert "stop letting new" in boss.get(f"/leagues/{league['id']}/members/bob/hand-over/").text
    boss.post(at(league, "hand-over/"), {"username": "bob"})
    assert sign_up("late") == 403


def test_going_back_to_the_form_starts_no_twin(ada):
    terms = {"name": "Lunch break", "suits": 1, "season": "week"}
    answers = [ada.post("/leagues/", terms, format="multipart") for _ in range(2)]

    assert "You already own a league of that name." in answers[1].text
    assert League.objects.count() == 1


def test_a_game_among_friends_is_no_news_to_a_league(league, bob):
    before = League.objects.get().version
    stock(FRIEND_POOLS[:1])
    resign(bob, enter(bob, host_challenge(bob.user, Rules.CLASSIC, 1)))

    assert League.objects.get().version == before


def racing(call, arguments):
    def run(argument):
        try:
            return call(argument)
        finally:
            connection.close()

    return at_once(run, arguments)


def test_a_rush_cannot_overfill_a_league(transactional_db, ada, make_api, monkeypatch):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 3)
    league = start(ada)
    answers = racing(lambda api: join(api, league), [make_api(f"p{n}") for n in range(5)])

    assert sorted(a.json().get("code", "") for a in answers) == ["", "", *["league_full"] * 3]


def test_a_rush_cannot_pass_a_players_limit(transactional_db, ada, bob, monkeypatch):
    leagues = [start(ada) for _ in range(4)]
    monkeypatch.setattr(membership, "MAX_LEAGUES", 2)
    answers = racing(lambda league: join(bob, league), leagues)

    assert sorted(a.json().get("code", "") for a in answers) == ["", "", *["league_limit"] * 2]
    assert error_of(bob.post("/api/v1/leagues/", {"name": "x"})) == (409, "league_limit")


def test_an_owner_and_their_heirs_can_all_be_deleted_at_once(transactional_db, make_api):
    *leavers, stayer = members = [make_api(f"p{n}") for n in range(4)]
    leagues = [start(owner) for owner in leavers]
    for league in leagues:
        for api in members:
            join(api, league)
    racing(lambda api: delete_account(api.user), leavers)

    for league in leagues:
        assert (stayer.get(at(league)).json()["owner"], names(stayer, league)) == ("p3", ["p3"])
