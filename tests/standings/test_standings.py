import sys
from datetime import timedelta

import pytest

from games.challenges.actions.boards import settle_due
from games.challenges.dailies import todays_dailies
from games.fairplay.actions.sanctions import set_eligible
from games.standings import actions
from games.standings.actions import add_up_next_daily
from tests.stock import win
from tests.support import enter, error_of, leaderboard, play, resign
from tests.vectors import WIN_LINE, WIN_SEED

pytestmark = pytest.mark.sqlite


def next_day(clock):
    clock.shift(timedelta(days=1))
    settle_due()
    while add_up_next_daily():
        pass
    return todays_dailies()[0]


def finish(daily, better, worse):
    play(worse, enter(worse, daily), ["deal", "undo", *WIN_LINE])
    play(better, enter(better, daily), WIN_LINE)


def standings(api, **query):
    return api.get("/api/v1/standings/", {"period": "all", **query}).json()


def test_an_equal_total_reached_later_ranks_below(ada, bob, daily, clock):
    finish(daily, better=bob, worse=ada)
    assert standings(ada)["total"] == 0
    finish(next_day(clock), better=ada, worse=bob)
    next_day(clock)

    table = standings(ada)
    assert [(row["username"], row["points"]) for row in table["entries"]] == [
        ("bob", 150),
        ("ada", 150),
    ]
    assert table["me"] == table["entries"][1]
    assert standings(ada, following=True)["entries"] == [{**table["me"], "rank": 1}]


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
    assert "Champion of the week" in ada.get("/standings/?date=2030-06-15").text
