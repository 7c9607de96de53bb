import sys
from datetime import timedelta
from urllib.parse import unquote

import pytest

from games.challenges.actions.boards import settle_due
from games.challenges.dailies import todays_dailies
from games.profiles.actions import delete_account
from games.standings import actions
from games.standings.actions import add_up_next_daily
from spider_site.operations.verification.boards import check_standings
from tests.fairplay.support import set_eligible
from tests.leagues.support import MONDAY_MORNING, ONE_CARD
from tests.stock import win
from tests.support import enter, error_of, leaderboard, play, resign
from tests.vectors import WIN_LINE, WIN_SEED

pytestmark = pytest.mark.sqlite

LAST_WEEK = {"period": "week", "date": "2030-06-15"}


def next_day(clock):
    clock.shift(timedelta(days=1))
    settle_due()
    while add_up_next_daily():
        pass
    return todays_dailies()[0]


def end_the_week(clock):
    clock.move_to(MONDAY_MORNING - timedelta(days=1))
    next_day(clock)


def finish(daily, better, worse):
    play(worse, enter(worse, daily), ["deal", "undo", *WIN_LINE])
    play(better, enter(better, daily), WIN_LINE)


def standings(api, **query):
    return api.get("/api/v1/standings/", {"period": "all", **query}).json()


def test_a_true_tie_shares_its_rank_and_its_title(ada, bob, daily, clock):
    finish(daily, better=bob, worse=ada)
    assert standings(ada)["total"] == 0
    finish(next_day(clock), better=ada, worse=bob)
    end_the_week(clock)

    table = standings(ada, **LAST_WEEK)
    rows = [(row["rank"], row["username"], row["points"]) for row in table["entries"]]
    assert rows == [(1, "bob", 150), (1, "ada", 150)]
    assert (table["champion"], table["champions"]) == ("bob", ["bob", "ada"])
    assert table["me"] == table["entries"][1]
    assert standings(ada, following=True, **LAST_WEEK)["entries"] == [table["me"]]
    assert "Champions:" in ada.get("/standings/", LAST_WEEK).text


def test_equal_points_go_to_the_better_place_and_not_to_the_first_to_finish(ada, bob, daily, clock):
    resign(bob, play(bob, enter(bob, daily), ["deal", "undo", *ONE_CARD]))
    resign(ada, play(ada, enter(ada, daily), ONE_CARD))
    end_the_week(clock)

    table = standings(ada, **LAST_WEEK)
    rows = [(row["rank"], row["username"], row["points"]) for row in table["entries"]]
    assert (rows, table["champion"]) == ([(1, "ada", 1), (2, "bob", 1)], "ada")


def test_a_deleted_champion_keeps_the_title_until_a_verdict_takes_it(ada, bob, daily, clock):
    finish(daily, better=ada, worse=bob)
    end_the_week(clock)
    result = ada.user.results.get().pk
    delete_account(ada.user)

    def leaders():
        list(actions.update_standings())
        table = standings(bob, **LAST_WEEK)
        assert not list(check_standings())
        return table["champion"], [(row["username"], row["points"]) for row in table["entries"]]

    assert "/players/[" not in unquote(bob.get("/standings/", LAST_WEEK).text)
    assert leaders() == ("[deleted]", [("[deleted]", 100), ("bob", 50)])
    set_eligible([result], False)
    assert leaders() == ("bob", [("bob", 100)])
    set_eligible([result], True)
    assert leaders() == ("[deleted]", [("[deleted]", 100), ("bob", 50)])


def test_an_account_deleted_while_its_daily_is_added_up_keeps_its_points(
    ada, bob, daily, clock, monkeypatch
):
    finish(daily, better=ada, worse=bob)
    store = actions._store_placings

    def store_then_delete(*arguments):
        store(*arguments)
        delete_account(ada.user)

    monkeypatch.setattr(actions, "_store_placings", store_then_delete)
    next_day(clock)

    assert [row["points"] for row in standings(bob)["entries"]] == [100, 50]


def test_dates_with_no_daily_break_no_streak(ada, daily, clock):
    def streak():
        return ada.get("/api/v1/players/ada/").json()["streaks"]["current"]

    enter(ada, daily)
    clock.shift(timedelta(days=4))
    assert streak() == 1
    enter(ada, todays_dailies()[0])
    assert streak() == 2


def test_the_archive_has_a_winner_as_soon_as_a_daily_ends(ada, bob, daily, clock):
    finish(daily, better=ada, worse=bob)
    clock.move_to(daily.settles_at)
    settle_due()

    [first, *_] = ada.get("/api/v1/archive/").json()["results"][0]["dailies"]
    assert (first["winner"], first["players"]) == ("ada", 2)


def test_a_worker_killed_half_way_through_starts_over(ada, bob, daily, clock, monkeypatch):
    finish(daily, better=ada, worse=bob)
    store = actions._store_standings

    def die_after_one_table(*arguments):
        store(*arguments)
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(actions, "BATCH", 1)
        patch.setattr(actions, "_store_standings", die_after_one_table)
        with pytest.raises(SystemExit):
            next_day(clock)
    next_day(clock)

    assert [row["points"] for row in standings(ada)["entries"]] == [100, 50]


def test_a_slow_worker_does_not_vouch_for_one_that_was_killed(ada, bob, daily, clock, monkeypatch):
    finish(daily, better=ada, worse=bob)
    clock.move_to(daily.settles_at)
    settle_due()
    slow = actions.update_standings()
    next(slow)
    set_eligible([daily.entries.get(player=ada.user).result_id], False)
    with monkeypatch.context() as patch:
        patch.setattr(actions, "_store_standings", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            list(actions.update_standings())
    list(slow)
    next_day(clock)

    assert [row["username"] for row in standings(ada)["entries"]] == ["bob"]


def test_the_archive_lists_past_days_with_winners_and_seeds(ada, bob, guest, daily, clock):
    finish(daily, better=ada, worse=bob)
    assert guest.get("/api/v1/archive/").json() == {"results": [], "next": None}
    next_day(clock)

    (day,) = guest.get("/api/v1/archive/").json()["results"]
    assert day["date"] == "2030-06-15"
    assert [(d["winner"], d["players"]) for d in day["dailies"]] == [
        ("ada", 2),
        (None, 0),
        (None, 0),
    ]
    assert day["dailies"][0]["challenge"]["seed"] == WIN_SEED


@pytest.mark.parametrize("query", ["suits=3", "period=year", "date=9999-12-31", "date=x", "page=0"])
def test_a_wrong_query_is_a_coded_400(guest, query):
    assert error_of(guest.get(f"/api/v1/standings/?{query}")) == (400, "invalid")


def test_a_game_that_turned_no_card_earns_no_point_medal_or_title(ada, guest, daily, clock):
    resign(ada, play(ada, enter(ada, daily), ["deal"]))
    assert leaderboard(ada, daily)["me"]["medal"] is False
    next_day(clock)
    clock.shift(timedelta(days=2))
    next_day(clock)

    week = standings(ada, period="week", date="2030-06-15")
    assert (week["me"]["points"], week["champion"]) == (0, None)
    assert guest.get("/api/v1/archive/").json()["results"][-1]["dailies"][0]["winner"] is None


def test_a_week_has_a_champion_once_its_last_daily_is_counted(ada, bob, dailies, clock):
    """The clock starts on a Saturday."""
    finish(dailies[0], better=ada, worse=bob)
    play(bob, enter(bob, dailies[1]), win(2)["actions"].split())
    sunday = next_day(clock)

    def champions():
        week = {"period": "week", "date": "2030-06-15"}
        return [standings(ada, suits=suits, **week)["champion"] for suits in (1, 2, 4, 0)]

    clock.move_to(sunday.closes_at)
    assert champions() == [None] * 4
    next_day(clock)
    assert champions() == ["ada", "bob", None, "bob"]
    assert [row["points"] for row in standings(ada, suits=0)["entries"]] == [150, 100]
    assert standings(ada, period="month")["champion"] is None
    page = ada.get("/standings/").text
    assert ("Week of 10 Jun" in page, "Champion of the" in page) == (True, False)
    assert "Champion:" in ada.get("/standings/?date=2030-06-15").text
