"""The stretches of challenge dates that standings cover."""

from datetime import date, timedelta
from enum import StrEnum


class Period(StrEnum):
    WEEK = "week"  # Monday to Sunday
    MONTH = "month"
    ALL = "all"

    def around(self, day: date) -> tuple[date, date]:
        """The first and last date of the period that holds `day`."""
        match self:
            case Period.WEEK:
                monday = day - timedelta(days=day.weekday())
                return monday, monday + timedelta(days=6)
            case Period.MONTH:
                first = day.replace(day=1)
                return first, (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)
            case Period.ALL:
                return date.min, date.max
