"""The site's days. Each starts as the one before it ends, and ends at midnight in the site's zone.

They are counted on from the latest daily, and not read off the clock, so that a change of zone can
neither skip a date nor repeat one.
"""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone

from games.challenges.models import Challenge

# After a move far east, a day's midnight may be near or even past. Days this long then catch up.
SHORTEST_DAY = timedelta(hours=12)
_NEXT = timedelta(days=1)


class Day(NamedTuple):
    date: date
    starts_at: datetime
    ends_at: datetime

    def holds(self, moment: datetime) -> bool:
        return self.starts_at <= moment < self.ends_at

    def following(self) -> "Day":
        day = self.date + _NEXT
        return Day(day, self.ends_at, max(midnight(day + _NEXT), self.ends_at + SHORTEST_DAY))


# An opened daily never changes its times, so each process need read them only once a day.
_opened: Day | None = None


def current_day() -> Day:
    global _opened
    now = timezone.now()
    if (day := _opened) and day.holds(now):
        return day
    _opened = _latest_opened(now)
    day = _opened or _by_the_clock(now)
    while day.ends_at <= now:
        day = day.following()
    return day


def zone() -> ZoneInfo:
    return ZoneInfo(settings.SPIDER_TIME_ZONE)


def midnight(day: date) -> datetime:
    """The date's first moment in the zone, even if its clocks skip 00:00 or show it twice."""
    # In UTC, since Python subtracts two times of one zone as if its clocks never changed.
    return datetime.combine(day, time.min, zone()).astimezone(UTC)


def local_date(moment: datetime) -> date:
    """For showing when something happened. A daily has its own `date`, which may differ."""
    return moment.astimezone(zone()).date()


def _latest_opened(now: datetime) -> Day | None:
    opened = Challenge.objects.filter(date__isnull=False, opens_at__lte=now)
    row = opened.order_by("date", "closes_at").values_list("date", "opens_at", "closes_at").last()
    return Day._make(row) if row else None


def _by_the_clock(now: datetime) -> Day:
    day = local_date(now)
    return Day(day, midnight(day), midnight(day + _NEXT))
