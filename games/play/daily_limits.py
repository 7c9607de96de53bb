"""Limits on things that leave a row behind, counted from those rows."""

from datetime import timedelta
from math import ceil
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import ngettext

from games.play.errors import LimitReached


def check_daily_allowance(
    rows: QuerySet[Any], time_field: str, limit: int, error: type[LimitReached]
) -> None:
    """Raises if `limit` of these rows were made in 24 hours. Lock their player first."""
    if not settings.SPIDER_RATE_LIMITS:
        return
    day_ago = timezone.now() - timedelta(days=1)
    times = list(rows.filter((f"{time_field}__gt", day_ago)).values_list(time_field, flat=True))
    if len(times) >= limit:
        detail = ngettext(
            "You can do this only %(count)s time in 24 hours.",
            "You can do this only %(count)s times in 24 hours.",
            limit,
        ) % {"count": limit}
        raise error(detail, retry_after=ceil((min(times) - day_ago).total_seconds()))
