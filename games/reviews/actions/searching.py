"""The worker's side of reviews and of coaching."""

import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.coach.coaching import look_back
from games.coach.player import warm_up
from games.engine import Record, parse_action, position
from games.play.models import Game
from games.play.vault import Role, record_of
from games.reviews.analysis import Analysis
from games.reviews.models import Coaching, Look, LookBack, Review
from games.solver import solve
from plumbing.resilience import carrying_on

# All in CPU seconds.
SECONDS_PER_REVIEW = 20
SECONDS_PER_POSITION = 1
SECONDS_TO_SHORTEN = 1

# Renewed as the work goes on. If the worker dies, another takes the job when this runs out.
CLAIM = timedelta(seconds=30)
PROGRESS_STEP = 0.05

# Takes the game and a function to tell its progress to. Returns the fields of the finished row.
Work = Callable[[Record, Callable[[float], None]], dict[str, Any]]


def waiting(kind: type[Look]) -> QuerySet[Look]:
    return kind.objects.filter(finished_at=None, claimed_until__lte=timezone.now())


def review_next() -> bool:
    return _do_next(Review, _review)


def coach_next() -> bool:
    if not waiting(Coaching).exists():
        return False
    warm_up()  # Compiling could outlast a claim.
    return _do_next(Coaching, _coach)


def _do_next(kind: type[LookBack], work: Work) -> bool:
    """Do the one that has waited longest. False if there is none."""
    job = waiting(kind).order_by("claimed_until").first()
    if job is None:
        return False
    row = kind.objects.filter(pk=job.pk, finished_at=None)

    def tell(progress: float) -> None:
        now = timezone.now()
        if progress >= job.progress + PROGRESS_STEP or job.claimed_until < now + CLAIM * 0.9:
            job.progress, job.claimed_until = progress, now + CLAIM
            row.update(progress=job.progress, claimed_until=job.claimed_until)

    if waiting(kind).filter(pk=job.pk).update(claimed_until=timezone.now() + CLAIM):
        found = {}  # A failure still finishes it, which frees its asker's place in the queue.
        with carrying_on(job):
            found = work(record_of(Game.objects.get(pk__in=row.values("game")), Role.WORKER), tell)
        row.update(progress=1, finished_at=timezone.now(), **found)
    return True


def _review(record: Record, tell: Callable[[float], None]) -> dict[str, Any]:
    analysis = Analysis(record.start(), map(parse_action, record.actions))
    search = partial(solve, seconds=SECONDS_PER_POSITION, shorten=False)

    started = time.thread_time()
    for decided in analysis.run(search):
        spent = (time.thread_time() - started) / SECONDS_PER_REVIEW
        if spent >= 1:
            break
        tell(max(decided, spent))

    seq, line = None, ""
    if last := analysis.last_winnable():
        seq, state, known = last
        found = solve(state, SECONDS_TO_SHORTEN).line
        line = " ".join(map(str, found if 0 < len(found) < len(known) else known))
    return {"verdicts": analysis.stretches(), "last_winnable": seq, "line": line}


def _coach(record: Record, tell: Callable[[float], None]) -> dict[str, Any]:
    seen = map(position, record.states())
    return look_back(seen, list(map(parse_action, record.actions)), record.suits, tell)._asdict()
