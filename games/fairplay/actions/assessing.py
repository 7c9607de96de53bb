"""Runs the signals in the background: when a ranked game ends, and again once it has settled."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

from django.db import transaction
from django.db.models import Q, QuerySet

from games.challenges.boards import Board
from games.challenges.models import RANKING, Challenge, Entry
from games.fairplay.actions.cases import file_readings
from games.fairplay.models import Assessment
from games.fairplay.readings import (
    Readings,
    log_of,
    read_alone,
    read_in_career,
    read_in_field,
    summaries_of,
)
from games.fairplay.signals.foresight import weigh
from games.fairplay.signals.summary import Summaries, summarise
from games.play.models import Game
from games.play.vault import Role
from plumbing.resilience import carrying_on

# The worker looks for challenges to settle between turns, so a turn is kept short.
BATCH = 25
TURN_SECONDS = 0.5
# Before settling, a game is compared with this many of the best, not with a field of any size.
EARLY_FIELD = 200

Stage = Assessment.Stage


def queue_assessment(game: Game, **kwargs: object) -> None:
    """Receives `game_ended`, so a game cannot end without its job being stored."""
    if game.ranked:
        Assessment.objects.create(entry=Entry.objects.get(game=game))


def assess_next() -> bool:
    """Assess one batch of games. False if none is due."""
    return _assess_ended() or _assess_settled()


def _due(stage: Assessment.Stage) -> QuerySet[Assessment]:
    # The exclusion lets the database use the index of unfinished assessments.
    due = Assessment.objects.exclude(stage=Stage.FINAL).filter(stage=stage)
    return due.select_related("entry__game__deal", "entry__challenge", "entry__player")


def _assess_ended() -> bool:
    batch = list(_due(Stage.WAITING).order_by("pk")[:BATCH])
    alone: dict[Assessment, Readings] = {}
    deadline = time.monotonic() + TURN_SECONDS
    for assessment in batch:
        with _given_up_on_failure(assessment):
            alone[assessment] = _read_log(assessment)
        if time.monotonic() > deadline:
            break

    @cache
    def early_field(challenge: Challenge) -> Summaries:
        best = Board(challenge).entries().order_by(*RANKING).values("pk")[:EARLY_FIELD]
        return summaries_of(challenge.pk, Q(pk__in=best) | Q(pk__in=[done.pk for done in alone]))

    for assessment, readings in alone.items():
        with _given_up_on_failure(assessment):
            entry = assessment.entry
            _file(
                assessment,
                readings | read_in_field(entry, early_field(entry.challenge)),
                Stage.ENDED,
            )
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
        with _given_up_on_failure(assessment):
            entry = assessment.entry
            readings = read_in_field(entry, _whole_field(entry.challenge.public_id))
            _file(assessment, readings | read_in_career(entry), Stage.FINAL)
    return True


@contextmanager
def _given_up_on_failure(assessment: Assessment) -> Iterator[None]:
    """Players choose their logs, so one that breaks a signal must not stop the others."""
    with carrying_on(assessment):
        yield
        return
    Assessment.objects.filter(pk=assessment.pk).update(stage=Stage.FINAL)


def _read_log(assessment: Assessment) -> Readings:
    """Also stores what the signals that compare games will need."""
    log = log_of(assessment.entry.game, Role.WORKER)
    evidence = weigh(log.opening, (turn.action for turn in log.turns))
    assessment.foresight_peak, assessment.foresight_final = evidence.peak, evidence.final
    assessment.summary = summarise(log)
    assessment.save(update_fields=["foresight_peak", "foresight_final", "summary"])
    return read_alone(log, evidence)


@transaction.atomic
def _file(assessment: Assessment, readings: Readings, stage: Assessment.Stage) -> None:
    entry = assessment.entry
    if entry.player:
        entry.player.lock()
    # Only one worker moves it on. If the account was deleted meanwhile, it is assessed again.
    unchanged = Assessment.objects.filter(
        pk=assessment.pk, stage=assessment.stage, entry__player=entry.player_id
    )
    if unchanged.update(stage=stage):
        file_readings(entry, readings)


@lru_cache(maxsize=1)
def _whole_field(challenge_id: str) -> Summaries:
    return summaries_of(Challenge.objects.get(public_id=challenge_id).pk, Q())
