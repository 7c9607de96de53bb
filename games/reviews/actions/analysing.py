"""The worker's side of reviews and of coaching."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.utils import timezone

from games.coach.coaching import look_back
from games.engine import parse_action, position
from games.play.models import Game
from games.play.vault import Role, record_of
from games.reviews.actions.grading import grade_game, hinted_seqs
from games.reviews.analysis import Analysis
from games.reviews.models import Coaching, RequestedAnalysis, Review
from games.solver import solve
from plumbing.jobs.priorities import give_way
from plumbing.jobs.queues import RetryJob
from plumbing.resilience import logging_failure

# All in CPU seconds.
SECONDS_PER_REVIEW = 20
SECONDS_PER_POSITION = 1
SECONDS_TO_SHORTEN = 1

PROGRESS_STEP = 0.05

# Takes the game and a function to tell its progress to. Returns the fields of the finished row.
Work = Callable[[Game, Callable[[float], None]], dict[str, Any]]


def review_next() -> bool:
    return Review.queue.run_next(partial(_do, Review, _review))


def coach_next() -> bool:
    return Coaching.queue.run_next(_coach_and_grade)


def _coach_and_grade(pk: int) -> None:
    _do(Coaching, _coach, pk)
    # Again, so that the player's progress has the mistakes that coaching named.
    for game_pk in Coaching.objects.filter(pk=pk).values_list("game", flat=True):
        grade_game(game_pk)


def _do(kind: type[RequestedAnalysis], work: Work, pk: int) -> None:
    row, told = kind.objects.filter(pk=pk), 0.0
    if not (game := Game.objects.filter(pk__in=row.values("game")).first()):
        return

    def tell(progress: float) -> None:
        nonlocal told
        if progress >= told + PROGRESS_STEP:
            row.filter(finished_at=None).update(progress=(told := progress))
        give_way()

    with logging_failure(f"{kind.__name__} {pk}"):
        found = work(game, tell)
        row.update(progress=1, finished_at=timezone.now(), **found)
        return
    # Until a later try succeeds it is done and empty, which frees its asker's place in the queue.
    row.update(progress=1, finished_at=timezone.now())
    raise RetryJob


def _review(game: Game, tell: Callable[[float], None]) -> dict[str, Any]:
    record = record_of(game, Role.WORKER)
    analysis = Analysis(record.start(), map(parse_action, record.actions))
    search = partial(solve, seconds=SECONDS_PER_POSITION, shorten=False)

    started = time.thread_time()
    for decided in analysis.run(search):
        spent = (time.thread_time() - started) / SECONDS_PER_REVIEW
        if spent >= 1:
            break
        tell(max(decided, spent))
        # Other jobs may have run meanwhile, and their time is not this one's.
        started = time.thread_time() - spent * SECONDS_PER_REVIEW

    seq, line = None, ""
    if last := analysis.last_winnable():
        seq, state, known = last
        found = solve(state, SECONDS_TO_SHORTEN).line
        line = " ".join(map(str, found if 0 < len(found) < len(known) else known))
    return {"verdicts": analysis.stretches(), "last_winnable": seq, "line": line}


def _coach(game: Game, tell: Callable[[float], None]) -> dict[str, Any]:
    grade_game(game.pk)  # Coaching shows it.
    record = record_of(game, Role.WORKER)
    seen, actions = list(map(position, record.states())), list(map(parse_action, record.actions))
    found = look_back(seen, actions, record.suits, hinted_seqs(game), tell)._asdict()
    found["secret_moments"] = found.pop("moments")
    return found
