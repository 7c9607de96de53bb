"""The work that must happen on time. None of it searches, so none of it waits for the solver."""

from contextlib import suppress

from django.contrib.sessions.backends.db import SessionStore

from games.challenges.actions import settle_due
from games.challenges.dailies import todays_dailies
from games.challenges.errors import NotReady
from games.fairplay.assessing import assess_next
from games.fairplay.cases import lapse_weak_cases
from games.fairplay.traces import forget_old_traces
from games.play.guests import purge_abandoned
from games.standings.reckoning import reckon_next
from spider_site.background.loop import Chore

MINUTE = 60
HOUR = 60 * MINUTE


def open_dailies() -> None:
    """So that a day has its deals even if nobody visits."""
    with suppress(NotReady):
        todays_dailies()


CHORES = (
    Chore(settle_due, every=1),
    Chore(reckon_next, every=2),
    Chore(assess_next, every=2),
    Chore(open_dailies, every=10),
    Chore(purge_abandoned, every=MINUTE),
    Chore(lapse_weak_cases, every=HOUR),
    Chore(forget_old_traces, every=HOUR),
    Chore(SessionStore.clear_expired, every=HOUR),
)
