"""Runs the signals in the background: as a game ends, and again once its challenge has settled."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cache, lru_cache, partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.challenges.boards import Board
from games.challenges.models import RANKING, Challenge, Entry
from games.fairplay.actions.cases import file_readings
from games.fairplay.careers import form_evidence, read_in_career
from games.fairplay.models import Assessment
from games.fairplay.readings import (
    Checks,
    Readings,
    log_of,
    read_alone,
    read_in_field,
    read_on_shared_deal,
    summaries_of,
)
from games.fairplay.signals.foresight import weigh
from games.fairplay.signals.summary import Summaries, summarise
from games.play.models import Game
from games.play.vault import Role
from plumbing.pacing import update_some
from plumbing.resilience import carrying_on

# The worker looks for challenges to settle between turns, so a turn is kept short.
BATCH = 25
TURN_SECONDS = 0.5
# Before settling, a game is compared with this many of the best, not with a field of any size.
EARLY_FIELD = 200
# A signal that failed is tried this often, so that an upgrade which mends it misses no game.
RETRY_AFTER = timedelta(days=1)

Stage = Assessment.Stage


def queue_assessment(game: Game, **kwargs: object) -> None:
    """Receives `game_ended`, so a game cannot end without its job being stored."""
    if game.has_entry:
        entry = Entry.objects.get(game=game)
        Assessment.objects.create(entry=entry, choices={} if entry.bot else None)


def assess_next() -> bool:
    """Assess one batch of games. False if none is due."""
    return _assess_ended() or _assess_settled() or _redo_incomplete()


def _redo_incomplete() -> bool:
    due = Assessment.objects.filter(redo_at__lte=timezone.now(), entry__eligible=True)
    update_some(due.filter(choices__has_key="failed"), choices=None)
    return update_some(due.exclude(choices__has_key="failed"), stage=Stage.WAITING, redo_at=None)


def _due(stage: Assessment.Stage) -> QuerySet[Assessment]:
    # The exclusion lets the database use the index of unfinished assessments.
    due = Assessment.objects.exclude(stage=Stage.FINAL).filter(stage=stage)
    return due.select_related("entry__game__deal", "entry__challenge", "entry__player")


def _assess_ended() -> bool:
    batch = list(_due(Stage.WAITING).order_by("pk")[:BATCH])
    alone: dict[Assessment, Readings] = {}
    deadline = time.monotonic() + TURN_SECONDS
    for assessment in batch:
        alone[assessment] = _read_log(assessment)
        if time.monotonic() > deadline:
            break

    @cache
    def early_field(challenge: Challenge) -> Summaries:
        best = Board(challenge).entries().order_by(*RANKING).values("pk")[:EARLY_FIELD]
        return summaries_of(challenge.pk, Q(pk__in=best) | Q(pk__in=[done.pk for done in alone]))

    for assessment, readings in alone.items():
        if challenge := assessment.entry.challenge:
            checks = read_in_field(assessment.entry, challenge, partial(early_field, challenge))
            readings |= _run(assessment, checks)
        # A ladder game has no field to wait for.
        _file(assessment, readings, Stage.ENDED if challenge else Stage.FINAL)
    return bool(batch)


def _assess_settled() -> bool:
    due = _due(Stage.ENDED).filter(entry__challenge__settled_at__isnull=False)
    batch = list(due.order_by("entry__challenge__settles_at", "entry__challenge", "pk")[:BATCH])
    if not batch:
        _whole_field.cache_clear()
        return False
    # Games that expired since the last look must be summarised before the field is read.
    if _due(Stage.WAITING).filter(entry__challenge__settled_at__isnull=False).exists():
        return True
    for assessment in batch:
        if challenge := assessment.entry.challenge:
            _file(assessment, _read_settled(assessment, challenge), Stage.FINAL)
    return True


def _read_settled(assessment: Assessment, challenge: Challenge) -> Readings:
    entry = assessment.entry
    if challenge.is_daily and assessment.form is None:
        with _redone_on_failure(assessment):
            form = form_evidence(entry, challenge, partial(log_of, entry.game, Role.WORKER))
            Assessment.objects.filter(pk=assessment.pk).update(form=form)
    checks = read_in_field(entry, challenge, partial(_whole_field, challenge.public_id))
    return _run(assessment, checks | read_in_career(entry))


@contextmanager
def _redone_on_failure(assessment: Assessment, **changes: object) -> Iterator[None]:
    """Players choose their logs, so one that breaks a signal must stop no other signal or game."""
    with carrying_on(assessment):
        yield
        return
    redo_at = timezone.now() + RETRY_AFTER
    Assessment.objects.filter(pk=assessment.pk).update(redo_at=redo_at, **changes)


def _run(assessment: Assessment, checks: Checks) -> Readings:
    if assessment.entry.bot:
        return {}
    readings = {}
    for kind, check in checks.items():
        with _redone_on_failure(assessment):
            readings[kind] = check()
    return readings


def _read_log(assessment: Assessment) -> Readings:
    """Also stores what the signals that compare games will need."""
    stored = Assessment.objects.filter(pk=assessment.pk)
    log = cache(lambda: log_of(assessment.entry.game, Role.WORKER))
    if not assessment.entry.challenge:
        return _run(assessment, read_alone(log))
    evidence = cache(lambda: weigh(log().opening, (turn.action for turn in log().turns)))
    with _redone_on_failure(assessment):
        stored.update(summary=summarise(log()))
    with _redone_on_failure(assessment):
        stored.update(foresight_peak=evidence().peak, foresight_final=evidence().final)
    return _run(assessment, read_alone(log) | read_on_shared_deal(evidence))


def _file(assessment: Assessment, readings: Readings, stage: Assessment.Stage) -> None:
    entry = assessment.entry
    with _redone_on_failure(assessment, stage=stage), transaction.atomic():
        if entry.player:
            entry.player.lock()
        # Only one worker moves it on. If the account was deleted meanwhile, it is assessed again.
        unchanged = Assessment.objects.filter(
            pk=assessment.pk, stage=assessment.stage, entry__player=entry.player_id
        )
        # A game that is off its board gets no new signal, so it is assessed again if it returns.
        again = {} if entry.eligible else {"redo_at": timezone.now()}
        if unchanged.update(stage=stage, **again):
            file_readings(entry, readings)


@lru_cache(maxsize=1)
def _whole_field(challenge_id: str) -> Summaries:
    return summaries_of(Challenge.objects.get(public_id=challenge_id).pk, Q())
