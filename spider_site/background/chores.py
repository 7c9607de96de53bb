"""The work that must happen on time. None of it searches, so none of it waits for the solver."""

from contextlib import suppress

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore

from games.challenges.actions.results import settle_due
from games.challenges.dailies import todays_dailies
from games.challenges.errors import NotReady
from games.fairplay.actions.assessing import assess_next
from games.fairplay.actions.cases import lapse_weak_cases
from games.fairplay.actions.traces import forget_old_traces
from games.play.actions.keeping import purge_abandoned
from games.reviews.actions.asking import forget_orphaned_reviews
from games.standings.actions import reckon_next
from spider_site.background.loop import Chore

HOUR = 60 * 60


def open_dailies() -> None:
    """So that a day has its deals even if nobody visits."""
    with suppress(NotReady):
        todays_dailies()


def show_signs_of_life() -> None:
    """For a health check, which can look at the age of this file."""
    (settings.SPIDER_DATA_DIR / "worker-alive").touch()


CHORES = (
    Chore(show_signs_of_life, every=5),
    Chore(settle_due, every=1),
    Chore(reckon_next, every=2),
    Chore(assess_next, every=2),
    Chore(open_dailies, every=10),
    Chore(purge_abandoned, every=HOUR),
    Chore(forget_orphaned_reviews, every=HOUR),
    Chore(lapse_weak_cases, every=HOUR),
    Chore(forget_old_traces, every=HOUR),
    Chore(SessionStore.clear_expired, every=HOUR),
)
