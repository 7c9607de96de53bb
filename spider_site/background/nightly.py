"""The nightly backup. `spider serve` makes it, since its data folder is the one that is kept."""

import logging
from datetime import datetime, time, timedelta
from threading import Event

from django.conf import settings
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from games.challenges import days
from spider_site.background.heartbeat import BACKUPS, HeartbeatSender
from spider_site.background.loop import Chore, work
from spider_site.operations import backups

PREFIX = "nightly"
# In the site's zone. Yesterday's dailies settled an hour before.
AT = time(3)
# Not sooner, since on a disk that is nearly full each try takes room from the moves.
RETRY_SECONDS = 15 * 60

logger = logging.getLogger(__name__)


def back_up_nightly(stop: Event) -> None:
    with HeartbeatSender(BACKUPS, patience=timedelta(hours=2)) as pulse:
        # The first round may be a long backup.
        pulse.report(is_well=True)
        work([Chore(back_up_if_due, every=10, retry=RETRY_SECONDS)], stop, pulse.report)


def back_up_if_due() -> None:
    """A site that was off at the hour makes up for it when it starts."""
    now, folder = timezone.now(), settings.SPIDER_DATA_DIR / backups.FOLDER
    due_at = _last_due(now)
    first, last = (backups.dated_name(PREFIX, moment) for moment in (due_at, now))
    if any(first <= path.name <= last for path in backups.dated_files(folder, PREFIX)):
        return
    # A site that is new has nothing to lose yet, and one just upgraded has been backed up.
    if MigrationRecorder.Migration.objects.filter(applied__range=(due_at, now)).exists():
        return
    path = backups.backups_folder() / last
    backups.back_up_to_file(path)
    backups.keep_newest(settings.SPIDER_BACKUPS, PREFIX, path)
    logger.info("Backed the site up to %s", path)


def _last_due(now: datetime) -> datetime:
    tonight = datetime.combine(days.local_date(now), AT, days.zone())
    return tonight if tonight <= now else tonight - timedelta(days=1)
