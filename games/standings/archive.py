"""The dailies of past days."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet

from games.challenges.access import opened_challenges
from games.challenges.boards import DELETED_PLAYER
from games.challenges.dailies import today
from games.challenges.models import Challenge
from games.standings.models import Placing

DAYS_PER_PAGE = 14


@dataclass(frozen=True)
class PastDaily:
    challenge: Challenge
    winner: str | None  # None until it settles, or if nobody earned a point
    players: int


@dataclass(frozen=True)
class PastDay:
    date: date
    dailies: list[PastDaily]


def past_dates() -> QuerySet[Challenge, Any]:
    """Latest first."""
    past = Challenge.objects.dailies().filter(date__lt=today())
    return past.order_by("-date").values_list("date", flat=True).distinct()


def past_days(dates: Iterable[date]) -> list[PastDay]:
    past = opened_challenges().filter(date__in=list(dates)).prefetch_related("deal__house_games")
    challenges = list(past.order_by("-date", "suits"))
    firsts = Placing.objects.filter(challenge__in=challenges, rank=1)
    results = {
        challenge: ((username or DELETED_PLAYER) if points else None, field)
        for challenge, username, field, points in firsts.values_list(
            "challenge", "entry__player__username", "field", "points"
        )
    }
    return [
        PastDay(day, [PastDaily(daily, *results.get(daily.pk, (None, 0))) for daily in dailies])
        for day, dailies in groupby(challenges, key=attrgetter("date"))
    ]
