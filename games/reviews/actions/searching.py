"""The worker's side of a review."""

import time
from datetime import timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from games.engine import parse_action
from games.play.models import Game
from games.play.vault import Role, record_of
from games.reviews.analysis import Analysis
from games.reviews.models import Review
from games.solver import solve
from plumbing.resilience import carrying_on

# All in CPU seconds.
SECONDS_PER_REVIEW = 20
SECONDS_PER_POSITION = 1
SECONDS_TO_SHORTEN = 1

# Renewed after each search. If the worker dies, another takes the review when this runs out.
CLAIM = timedelta(seconds=30)


def waiting_reviews() -> QuerySet[Review]:
    return Review.objects.filter(finished_at=None, claimed_until__lte=timezone.now())


def review_next() -> bool:
    """Do the review that has waited longest. False if there is none."""
    review = waiting_reviews().order_by("claimed_until").first()
    if review is None:
        return False
    if waiting_reviews().filter(pk=review.pk).update(claimed_until=timezone.now() + CLAIM):
        with carrying_on(review):
            _review(review)
            return True
        # With no verdicts, which also frees its asker's place in the queue.
        Review.objects.filter(pk=review.pk).update(progress=1, finished_at=timezone.now())
    return True


def _review(review: Review) -> None:
    row = Review.objects.filter(pk=review.pk, finished_at=None)
    record = record_of(Game.objects.get(review=review), Role.WORKER)
    analysis = Analysis(record.start(), map(parse_action, record.actions))
    search = partial(solve, seconds=SECONDS_PER_POSITION, shorten=False)

    started = time.thread_time()
    for decided in analysis.run(search):
        spent = (time.thread_time() - started) / SECONDS_PER_REVIEW
        if spent >= 1:
            break
        row.update(progress=max(decided, spent), claimed_until=timezone.now() + CLAIM)

    seq, line = None, ""
    if last := analysis.last_winnable():
        seq, state, known = last
        found = solve(state, SECONDS_TO_SHORTEN).line
        line = " ".join(map(str, found if 0 < len(found) < len(known) else known))
    row.update(
        progress=1,
        finished_at=timezone.now(),
        verdicts=analysis.stretches(),
        last_winnable=seq,
        line=line,
    )
