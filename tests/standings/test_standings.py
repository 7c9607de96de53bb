from datetime import timedelta

import pytest

from games.challenges.actions.results import settle_due
from games.challenges.dailies import todays_dailies
from games.standings import actions
from games.standings.actions import points_for, reckon_next
from tests.support import enter, error_of, play, resign
from tests.vectors import WIN_SEED


def next_day(clock):
    clock.shift(timedelta(days=1))
    settle_due()
    while reckon_next():
        pass
    return todays_dailies()[0]


def finish(daily, better, worse):
    resign(worse, enter(worse, daily))
    resign(better, play(better, enter(better, daily), ["d1c"]))


def standings(api, **query):
    return api.get("/api/v1/standings/", {"period": "all", **query}).json()


def test_placing_well_is_worth_far_more_than_turning_up():
    assert [points_for(rank, 100) for rank in (1, 11, 51, 100)] == [100, 81, 25, 1]


def test_an_equal_total_reached_later_ranks_below(ada, bob, daily, clock):
    finish(daily, better=bob, worse=ada)
    assert standings(ada)["total"] == 0
    finish(next_day(clock), better=ada, worse=bob)
    next_day(clock)

    table = standings(ada)
    assert [(row["username"], row["points"]) for row in table["entries"]] == [
        ("bob", 125),
        ("ada", 125),
    ]
    assert table["me"] == table["entries"][1]
    assert standings(ada, following=True)["entries"] == [{**table["me"], "rank": 1}]


def test_a_worker_killed_half_way_through_starts_over(ada, bob, daily, clock, monkeypatch):
    finish(daily, better=ada, worse=bob)
    store = actions._store

    def die_after_one_batch(*arguments):
        store(*arguments)
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(actions, "BATCH", 1)
        patch.setattr(actions, "_store", die_after_one_batch)
        with pytest.raises(SystemExit):
            next_day(clock)
    next_day(clock)

    assert [row["points"] for row in standings(ada)["entries"]] == [100, 25]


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
