"""Runs the signals in the background: when a ranked game ends, and again once it has settled."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

from django.db import transaction
from django.db.models import Max, Q, QuerySet, Sum

from games.challenges.boards import Board
from games.challenges.models import RANKING, Challenge, Entry
from games.engine import parse_action
from games.fairplay import traces
from games.fairplay.cases import file_readings, thresholds
from games.fairplay.models import Assessment, Case, Signal
from games.fairplay.signals.copied import copied_line
from games.fairplay.signals.foresight import foresight, weigh
from games.fairplay.signals.foresight.reading import total_sentence
from games.fairplay.signals.log import Log, Reading, Turn
from games.fairplay.signals.pace import pace
from games.fairplay.signals.summary import Field, summarise
from games.fairplay.signals.too_good import too_good
from games.play.models import Game
from plumbing.resilience import carrying_on

# The worker looks for challenges to settle between turns, so a turn is kept short.
BATCH = 25
TURN_SECONDS = 0.5
# Before settling, a game is compared with this many of the best, not with a field of any size.
EARLY_FIELD = 200

Kind, Stage = Signal.Kind, Assessment.Stage
Readings = dict[Signal.Kind, Reading]


def queue_assessment(game: Game, **kwargs: object) -> None:
    """Receives `game_ended`, so a game cannot end without its job being stored."""
    if game.is_ranked:
        Assessment.objects.create(entry=Entry.objects.get(game=game))


def assess_next() -> bool:
    """Assess one batch of games. False if none is due."""
    return _assess_ended() or _assess_settled()


def log_of(game: Game) -> Log:
    hints = dict(game.hints.values_list("seq", "action"))
    moves = game.moves.order_by("seq").values_list("seq", "action", "at", "think_ms")
    turns = tuple(
        Turn(
            parse_action(action),
            (at - game.started_at).total_seconds(),
            hinted=hints.get(seq) == action,
            think_ms=think_ms,
        )
        for seq, action, at, think_ms in moves
    )
    return Log(game.deal.opening(), turns)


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
    def early_field(challenge: Challenge) -> Field:
        best = Board(challenge).entries().order_by(*RANKING).values("pk")[:EARLY_FIELD]
        return _field(challenge.pk, Q(pk__in=best) | Q(pk__in=[done.pk for done in alone]))

    for assessment, readings in alone.items():
        with _given_up_on_failure(assessment):
            entry = assessment.entry
            _file(assessment, readings | _compare(entry, early_field(entry.challenge)), Stage.ENDED)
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
            readings = _compare(entry, _whole_field(entry.challenge.public_id))
            if entry.player and entry.challenge.date:
                readings[Kind.FORESIGHT_TOTAL] = _total_foresight(entry)
            _file(assessment, readings, Stage.FINAL)
    return True


@contextmanager
def _given_up_on_failure(assessment: Assessment) -> Iterator[None]:
    """Players choose their logs, so one that breaks a signal must not stop the others."""
    with carrying_on(assessment):
        yield
        return
    Assessment.objects.filter(pk=assessment.pk).update(stage=Stage.FINAL)


def _read_log(assessment: Assessment) -> Readings:
    """The signals that need no other game. Stores what the rest will need."""
    log = log_of(assessment.entry.game)
    evidence = weigh(log.opening, (turn.action for turn in log.turns))
    assessment.foresight_peak, assessment.foresight_final = evidence.peak, evidence.final
    assessment.summary = summarise(log)
    assessment.save(update_fields=["foresight_peak", "foresight_final", "summary"])
    return {Kind.FORESIGHT: foresight(evidence, thresholds()), Kind.PACE: pace(log, thresholds())}


def _compare(entry: Entry, field: Field) -> Readings:
    readings = {
        Kind.COPIED: copied_line(entry.pk, field, thresholds()),
        Kind.TOO_GOOD: too_good(entry.pk, field, entry.challenge.par, thresholds()),
        Kind.LINKED: traces.linked_account(entry),
    }
    # Said once: the same device in a later game is not new evidence.
    earlier = Signal.objects.filter(kind=Kind.RETURNED, entry__player=entry.player_id)
    if entry.player_id and not earlier.exists():
        readings[Kind.RETURNED] = traces.return_after_bar(entry)
    return readings


def _total_foresight(entry: Entry) -> Reading:
    """Final values multiply across games, losses too. Peaks would break the guarantee."""
    dailies = Assessment.objects.filter(
        entry__player=entry.player_id,
        entry__challenge__date__lte=entry.challenge.date,
        entry__challenge__settled_at__isnull=False,
    )
    total = dailies.aggregate(total=Sum("foresight_final"))["total"]
    games = dailies.count()
    # What an earlier signal already said is not new: the total must grow past it.
    said = Signal.objects.filter(
        Q(case__status=Case.Status.CLOSED) | Q(kind=Kind.FORESIGHT_TOTAL),
        entry__player=entry.player_id,
        kind__in=[Kind.FORESIGHT, Kind.FORESIGHT_TOTAL],
    ).aggregate(
        judged=Max("value", filter=Q(case__status=Case.Status.CLOSED), default=0),
        highest=Max("value", default=0),
    )
    is_new = total >= said["judged"] + thresholds().foresight and total > said["highest"]
    return Reading(games > 1 and is_new, total, total_sentence(total, games))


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
def _whole_field(challenge_id: str) -> Field:
    return _field(Challenge.objects.get(public_id=challenge_id).pk, Q())


def _field(challenge_pk: int, which: Q) -> Field:
    assessed = Assessment.objects.filter(which, entry__challenge=challenge_pk)
    rows = list(assessed.values_list("pk", "summary", "entry__game__started_at"))
    return Field(
        games={key: summary for key, summary, _ in rows if summary},
        started={key: started.timestamp() for key, _, started in rows},
    )
