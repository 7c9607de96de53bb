"""Accounts that say they are programs."""

import pytest
from django.db.models import Q

from games.fairplay.actions.engine_play import check_next_for_engine_play
from games.fairplay.models import Case
from games.fairplay.readings import summaries_of
from games.ladder.models import Rating
from games.leagues.actions.membership import join, start_league
from spider_site.operations.verification import differences
from tests.desk.support import post
from tests.fairplay.support import catch_up, finish
from tests.ladder.support import climb, deal_known_cards, ladder, start
from tests.support import enter, error_of, fetch, leaderboard, resign, start_practice
from tests.vectors import WIN_LINE


@pytest.fixture
def hal(make_api):
    api = make_api("hal")
    resign(api, start_practice(api))
    assert api.post("/api/v1/me/bot/").json()["bot"]
    return api


def names(listing):
    return [row["username"] for row in listing["entries"]]


def test_it_must_say_so_before_its_first_game_that_counts(ada, bob, hal, guest, daily):
    enter(ada, daily)
    start(bob)
    enter(hal, daily)

    for api in (ada, bob):
        assert error_of(api.post("/api/v1/me/bot/")) == (409, "already_ranked")
        assert not api.get("/api/v1/me/").json()["bot"]
    assert hal.post("/api/v1/me/bot/").status_code == 200
    assert guest.get("/api/v1/players/hal/").json()["bot"]
    assert "This is a bot" in guest.get("/players/hal/").text


def test_the_account_pages_ask_first(ada, bob, daily):
    enter(bob, daily)
    assert "cannot be undone" in ada.get("/accounts/data/bot/").text
    assert not ada.get("/api/v1/me/").json()["bot"]

    for api, said in ((ada, "This account is a bot."), (bob, "cannot become a bot")):
        assert said in api.get(post(api, "/accounts/data/bot/").url).text


def test_it_ranks_only_among_bots_earns_nothing_and_opens_no_case(ada, hal, daily, clock):
    league, page = start_league(ada.user, "Ours", [1], "week"), f"/challenges/{daily.public_id}/"
    join(hal.user, league.invite)
    finish(ada, daily, ["d1c"])
    enter(hal, daily)
    field = f"/api/v1{page}field/"
    assert [ada.get(field, {"board": b}).json()["playing"] for b in ("overall", "bots")] == [0, 1]
    assert "board=bots" not in ada.get(page).text
    game = {"id": finish(hal, daily, WIN_LINE).game.public_id}

    boards = [names(leaderboard(ada, daily, board=name)) for name in ("overall", "pure", "bots")]
    assert boards == [["ada"], ["ada"], ["hal"]]
    assert (leaderboard(ada, daily)["me"]["rank"], leaderboard(hal, daily)["me"]) == (1, None)
    place = fetch(hal, game, "place/").json()
    assert (place["rank"], place["total"], place["leagues"]) == (1, 1, [])
    assert "board=bots" in ada.get(page).text
    assert "played by a bot" in fetch(hal, game, "share/").json()["text"]
    assert error_of(ada.post(f"/api/v1/games/{game['id']}/report/")) == (409, "declared_bot")

    clock.move_to(daily.settles_at)
    catch_up()
    assert [check_next_for_engine_play(), check_next_for_engine_play()] == [True, False]
    assert names(ada.get("/api/v1/standings/", {"date": daily.date}).json()) == ["ada"]
    table = ada.get(f"/api/v1/leagues/{league.public_id}/table/", {"date": daily.date})
    assert names(table.json()) == ["ada"]
    assert hal.get(f"/leagues/{league.public_id}/").status_code == 200
    assert "hal" not in ada.get("/api/v1/archive/").text.replace("challenge", "")
    assert not Case.objects.exists()
    assert list(differences()) == []

    ada.post(f"/api/v1/games/{game['id']}/report/", {"reason": "username"})
    assert Case.objects.get().player == hal.user


def test_a_bot_alone_in_a_league_can_find_it(hal, daily):
    start_league(hal.user, "Just me", [1], "week")

    assert "Just me" in hal.get("/leagues/").text


def test_a_person_who_copies_a_bot_is_still_found(ada, hal, daily):
    finish(hal, daily, WIN_LINE)
    result = finish(ada, daily, WIN_LINE)
    catch_up()

    assert result.signals.get(kind="copied").source.player == hal.user
    assert summaries_of(daily.pk, Q()).indexed().winning_lengths == [len(WIN_LINE)]


def test_bots_have_a_ladder_of_their_own(ada, hal, monkeypatch):
    deal_known_cards(monkeypatch)
    for api in (ada, hal):
        climb(api)
    Rating.objects.update(games=10)

    assert [names(ladder(ada, board=name)) for name in ("overall", "bots")] == [["ada"], ["hal"]]
    assert ladder(hal)["me"] is None
