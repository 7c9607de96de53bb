"""The site's day follows its zone, and each day's dailies open as the day before's close."""

from datetime import date, datetime, timedelta
from itertools import pairwise

import pytest

from games.challenges import days
from games.challenges.actions.boards import settle_due
from games.challenges.dailies import today
from games.challenges.models import Challenge
from games.challenges.spares import DAILY_POOLS
from games.standings.actions import add_up_next_daily
from spider_site.operations.verification import boards
from tests.stock import stock
from tests.support import enter, play
from tests.vectors import WIN_LINE

FAR_WEST, FAR_EAST = "Etc/GMT+12", "Pacific/Kiritimati"
HOUR = timedelta(hours=1)


@pytest.fixture
def restart(settings, monkeypatch):
    def in_zone(zone):
        settings.SPIDER_TIME_ZONE = zone
        monkeypatch.setattr(days, "_opened", None)

    return in_zone


@pytest.fixture
def visit(guest, clock):
    """Today's date, opening and closing, on which all three dailies agree."""

    def at(moment=None):
        if moment:
            clock.move_to(moment)
        stock()
        day = guest.get("/api/v1/daily/").json()
        [(date_, *times)] = {(c["date"], c["opens_at"], c["closes_at"]) for c in day["challenges"]}
        assert date_ == day["date"]
        assert all(time.endswith("Z") for time in times)
        return days.Day(date.fromisoformat(date_), *map(datetime.fromisoformat, times))

    return at


def hours_of_next_days(visit, count):
    """Today's and so many more, which must follow each other with no gap in time or date."""
    seen = [visit()]
    for _ in range(count):
        assert visit(seen[-1].ends_at - timedelta(seconds=5)) == seen[-1]
        seen.append(visit(seen[-1].ends_at))
    for one, other in pairwise(seen):
        assert (other.starts_at, other.date) == (one.ends_at, one.date + timedelta(days=1))
    return [(day.ends_at - day.starts_at) / HOUR for day in seen]


@pytest.mark.parametrize(
    ("zone", "eve", "hours"),
    [
        ("Europe/Berlin", "2030-03-30T00:00+01:00", 23),
        ("Europe/Berlin", "2030-10-26T00:00+02:00", 25),
        ("America/Havana", "2030-03-09T00:00-05:00", 23),  # has no 00:00
        ("America/Havana", "2030-11-02T00:00-04:00", 25),  # has two
    ],
)
def test_a_day_runs_from_midnight_to_midnight_as_clocks_change(restart, visit, zone, eve, hours):
    restart(zone)
    start = datetime.fromisoformat(eve)

    assert visit(start + HOUR / 2)[:2] == (start.date(), start)
    assert hours_of_next_days(visit, 2) == [24, hours, 24]


@pytest.mark.parametrize(
    ("old", "new", "hours"),
    [
        ("UTC", "Europe/Berlin", [24, 22, 24]),
        (FAR_EAST, FAR_WEST, [24, 50, 24]),
        (FAR_WEST, FAR_EAST, [24, 12, 12, 22, 24]),
    ],
)
def test_a_change_of_zone_skips_and_repeats_no_date(restart, visit, old, new, hours):
    restart(old)
    before = visit()
    restart(new)

    assert visit() == before
    assert hours_of_next_days(visit, len(hours) - 1) == hours
    assert f"{visit().starts_at.astimezone(days.zone()):%F %R}" == f"{today()} 00:00"


@pytest.mark.parametrize(
    ("old", "new", "stopped", "expected"),
    [
        (FAR_EAST, FAR_WEST, 1, ("2030-06-17", "2030-06-16 10:00", "2030-06-18 12:00")),
        (FAR_EAST, FAR_WEST, 5, ("2030-06-20", "2030-06-20 12:00", "2030-06-21 12:00")),
        (FAR_WEST, FAR_EAST, 5, ("2030-06-21", "2030-06-20 10:00", "2030-06-21 10:00")),
    ],
)
def test_a_site_may_come_back_days_later_in_another_zone(
    restart, visit, clock, old, new, stopped, expected
):
    restart(old)
    visit()
    clock.shift(timedelta(days=stopped))
    restart(new)

    day = visit()

    assert (str(day.date), f"{day.starts_at:%F %R}", f"{day.ends_at:%F %R}") == expected


def test_dailies_that_open_late_take_the_times_of_the_one_that_opened(guest, restart, visit):
    stock(DAILY_POOLS[1:2])
    assert guest.get("/api/v1/daily/").status_code == 503
    first = Challenge.objects.get()
    restart(FAR_EAST)

    assert visit() == (first.date, first.opens_at, first.closes_at)


def test_the_date_is_read_once_a_day(dailies, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert today() == date(2030, 6, 15)


def test_a_daily_counts_and_shows_under_its_own_date(ada, restart, visit, clock):
    restart("Asia/Tokyo")
    visit(datetime.fromisoformat("2030-07-01T08:00+09:00"))  # a Monday, but not yet in UTC
    daily = Challenge.objects.get(suits=1)
    game = play(ada, enter(ada, daily), WIN_LINE)
    clock.move_to(daily.settles_at)
    settle_due()
    while add_up_next_daily():
        pass

    for period in ("week", "month"):
        assert ada.get(f"/api/v1/standings/?period={period}").json()["me"]["wins"] == 1
    assert ada.get("/api/v1/archive/").json()["results"][0]["date"] == "2030-07-01"
    assert "1 July 2030" in ada.get(f"/challenges/{daily.public_id}/solution/").text
    assert "1 Jul 2030" in ada.get(f"/games/{game['id']}/replay/").text
    assert "two hours after midnight Tokyo time" in ada.get("/standings/").text
    assert list(boards.check_standings()) == []
