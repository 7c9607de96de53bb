"""Runs of challenge dates on which a player took part in a daily."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from accounts.models import User
from games.challenges.dailies import today
from games.challenges.models import Entry
from games.play.formats import Counts

# One date may be skipped: in a far time zone, a player can play every day and still miss one.
LONGEST_STEP_DAYS = 2


class Streaks(NamedTuple):
    """In dates played. A forgiven date keeps a streak alive but does not lengthen it."""

    current: int
    longest: int


def streaks_of(user: User, on: date | None = None) -> Streaks:
    on = on or today()
    entries = Entry.objects.counting_toward(Counts.STREAK).filter(
        player=user, challenge__date__lte=on
    )
    return _measure(filter(None, entries.values_list("challenge__date", flat=True).distinct()), on)


def _measure(dates: Iterable[date], on: date) -> Streaks:
    length = longest = 0
    previous = date.min
    for day in sorted(dates):
        length = length + 1 if (day - previous).days <= LONGEST_STEP_DAYS else 1
        longest = max(longest, length)
        previous = day
    return Streaks(length if (on - previous).days <= LONGEST_STEP_DAYS else 0, longest)
