"""The three challenges of each UTC day."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from django.db import IntegrityError
from django.utils import timezone

from games.challenges.access import opened_challenges
from games.challenges.actions.hosting import create_challenge
from games.challenges.errors import NotReady
from games.challenges.models import Challenge
from games.challenges.spares import DAILY_SHELVES


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def todays_dailies() -> list[Challenge]:
    return dailies_on(today())


def dailies_on(day: date) -> list[Challenge]:
    """By suit count. Today's are opened by whoever asks first; other days may have none."""
    dailies = _stored(day)
    if len(dailies) < len(DAILY_SHELVES) and day == today():
        return _open(day, already={daily.suits for daily in dailies})
    return dailies


def _stored(day: date) -> list[Challenge]:
    return list(opened_challenges().filter(date=day).order_by("suits"))


def _open(day: date, already: set[int]) -> list[Challenge]:
    midnight = datetime.combine(day, time.min, UTC)
    for shelf in DAILY_SHELVES:
        if shelf.suits not in already:
            # Either error can mean that another request won the race, so look again below.
            with suppress(IntegrityError, NotReady):
                create_challenge(shelf, midnight, timedelta(days=1), day)
    dailies = _stored(day)
    if len(dailies) < len(DAILY_SHELVES):
        raise NotReady
    return dailies
