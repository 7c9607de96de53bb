"""Gives back to each ladder game the time for which the site was off."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.ladder.actions.starting import latest_unfinished_move, put_off_deadlines
from spider_site.models import Heartbeat

SITE = "site"
# The chores run far more often than this.
LONGEST_GAP = timedelta(minutes=1)


def allow_for_time_off() -> None:
    """It writes nothing unless a ladder game is under way."""
    if moved_at := latest_unfinished_move():
        with transaction.atomic():
            now, beats = timezone.now(), Heartbeat.objects.select_for_update()
            last, _ = beats.get_or_create(worker=SITE, defaults={"at": now})
            if now - (off_at := max(last.at, moved_at)) > LONGEST_GAP:
                put_off_deadlines(off_at, now)
            Heartbeat(SITE, now).save()
