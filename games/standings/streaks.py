"""Runs of challenge dates on which a player took part in a daily."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from accounts.models import User
from games.challenges.dailies import today
from games.challenges.models import Challenge, Entry
from games.play.formats import Counts

# One date may be skipped: in a far time zone, a player can play every day and still miss one.
FORGIVEN = 1


class Streaks(NamedTuple):
    """In dates played. A forgiven date keeps a streak alive but does not lengthen it."""

    current: int
    longest: int


def streaks_of(user: User, on: date | None = None) -> Streaks:
    entries = Entry.objects.counting_toward(Counts.STREAK).filter(player=user)
    return streaks_in(entries.values_list("challenge__date", flat=True).distinct(), on)


def streaks_in(dates: Iterable[date | None], on: date | None = None) -> Streaks:
    """Of the challenges that a player entered. Only dailies have dates."""
    on = on or today()
    played = {day for day in dates if day and day <= on}
    # A date on which the site was off had no daily to miss.
    held = Challenge.objects.filter(date__gte=min(played, default=on), date__lte=on)
    length = longest = missed = 0
    for day in held.order_by("date").values_list("date", flat=True).distinct():
        if day in played:
            length, missed = length + 1, 0
        elif day != on:
            missed += 1
            length = 0 if missed > FORGIVEN else length
        longest = max(longest, length)
    return Streaks(length, longest)
