"""Who topped each finished week and month."""

from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Min

from games.challenges.dailies import today
from games.challenges.groups import EVERYONE
from games.challenges.models import Challenge
from games.standings.actions import dailies_to_add_up
from games.standings.periods import Period
from games.standings.rankings import Standings


class Championship(NamedTuple):
    period: Period
    starts: date
    ends: date
    usernames: list[str]  # several if they tied


def championship_of(standings: Standings) -> Championship | None:
    """None until every daily of the period is in the standings, or if none earned a point."""
    _, ends = standings.period.around(standings.day)
    return _top(standings) if ends < first_open_day() else None


def latest_championships(standings: Standings, counts: dict[Period, int]) -> list[Championship]:
    """Of the same suits and board, for so many of each period. Latest first."""
    open_from, found = first_open_day(), []
    for period, count in counts.items():
        day = open_from
        for _ in range(count):
            day = period.around(day)[0] - timedelta(days=1)
            found.append(_top(replace(standings, period=period, day=day)))
    return sorted(filter(None, found), key=lambda won: won.ends, reverse=True)


def _top(standings: Standings) -> Championship | None:
    names = [row["username"] for row in replace(standings, among=EVERYONE).leaders()]
    starts, ends = standings.period.around(standings.day)
    return Championship(standings.period, starts, ends, names) if names else None


def first_open_day() -> date:
    unfinished = Challenge.objects.dailies().filter(settled_at=None) | dailies_to_add_up()
    first: date = unfinished.aggregate(first=Min("date", default=today()))["first"]
    return first
