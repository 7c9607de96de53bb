"""Gives back to each ladder game the time for which the site was off."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.ladder.actions.starting import put_off_deadlines
from spider_site.models import Heartbeat

SITE = "site"
# The chores run far more often than this.
LONGEST_GAP = timedelta(minutes=1)


@transaction.atomic
def allow_for_time_off() -> None:
    now = timezone.now()
    last, _ = Heartbeat.objects.select_for_update().get_or_create(worker=SITE, defaults={"at": now})
    if now - last.at > LONGEST_GAP:
        put_off_deadlines(last.at, now)
    Heartbeat(SITE, now).save()
