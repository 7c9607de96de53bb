"""Runs the signals in the background: as a game ends, and again once its challenge has settled."""

import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import cache, cached_property, lru_cache, partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.challenges.boards import Board
from games.challenges.divisions import BoardName
from games.challenges.models import RANKING, Challenge
from games.fairplay import careers, links
from games.fairplay.actions.cases import file_readings, lock_result
from games.fairplay.jobs import ENGINE_PLAY, FIELD_CHECKS, FORM, GAME_CHECKS
from games.fairplay.models import Assessment, Signal
from games.fairplay.readings import log_of, summaries_of, thresholds
from games.fairplay.signals.copied import copied_line
from games.fairplay.signals.foresight import Evidence, foresight, weigh
from games.fairplay.signals.log import Log, Reading
from games.fairplay.signals.pace import pace
from games.fairplay.signals.summaries import Summaries
from games.fairplay.signals.summary import summarise
from games.fairplay.signals.too_good import too_good
from games.play.formats import FORMATS
from games.play.formats import Kind as GameKind
from games.play.vault import Role
from games.results.models import Result
from plumbing.jobs.queues import FIRST_DELAY
from plumbing.resilience import logging_failure

# The worker looks for challenges to settle between jobs, so a job is kept short.
TURN_SECONDS = 0.5
GAMES_A_TURN = 25
# Before settling, a game is compared with this many of the best, not with a field of any size.
EARLY_FIELD = 200
# A signal that failed is tried this often, so that an upgrade which mends it misses no game.
RETRY_AFTER = timedelta(days=1)

Kind = Signal.Kind
Stage = Assessment.Stage


@dataclass
class CheckedGame:
    """What a signal may ask of a game. Each part is read only if one does."""

    result: Result
    field: Callable[[], Summaries]
    has_failed: bool = False

    @cached_property
    def log(self) -> Log:
        return log_of(self.result.game, Role.WORKER)

    @cached_property
    def evidence(self) -> Evidence:
        return weigh(self.log.opening, (turn.action for turn in self.log.turns))

    def takes(self, kinds: Collection[str]) -> bool:
        return any(kind in kinds for kind in self.result.game.format.signals)

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        """Players choose their logs, so one that breaks a signal must stop no other signal."""
        with logging_failure(self.result):
            yield
            return
        self.has_failed = True


# A check gives None if it has nothing to add to what it has said before.
Checks = Mapping[Signal.Kind, Callable[[CheckedGame], Reading | None]]

# Read as the game ends. Engine play needs the coach, and so is a job of its own.
OF_ONE_GAME: Checks = {
    Kind.PACE: lambda game: pace(game.log, thresholds()),
    Kind.FORESIGHT: lambda game: foresight(game.evidence, thresholds()),
}
# Read then, and again once its challenge has settled.
AGAINST_THE_FIELD: Checks = {
    Kind.COPIED: lambda game: copied_line(game.result.pk, game.field(), thresholds()),
    Kind.TOO_GOOD: lambda game: too_good(
        game.result.pk, game.field(), game.result.entry.challenge.par, thresholds()
    ),
    Kind.LINKED: lambda game: links.linked_account(game.result),
    Kind.RETURNED: lambda game: links.return_after_bar(game.result),
}
# Read once its challenge has settled. So is Form, which needs the coach too.
OVER_MANY_GAMES: Checks = {
    Kind.FORESIGHT_TOTAL: lambda game: careers.total_foresight(game.result),
}


def queue_checks(result: Result, **kwargs: object) -> None:
    """Receives `result_ended`."""
    Assessment.objects.create(result=result)
    GAME_CHECKS.add(result.pk)
    if Kind.ENGINE_PLAY in result.game.format.signals and not result.bot:
        ENGINE_PLAY.add(result.pk)


def queue_field_checks(challenge: Challenge, **kwargs: object) -> None:
    """Receives `challenge_settled`."""
    FIELD_CHECKS.add(challenge.pk)
    if Kind.FORM in FORMATS[GameKind(challenge.kind)].signals:
        FORM.add(challenge.pk)


def check_again(result_pks: Collection[int]) -> None:
    """For games that count again. They got no signal while they did not."""
    missed = Assessment.objects.filter(pk__in=result_pks, incomplete=True, result__bot=False)
    pks = list(missed.values_list("pk", flat=True))
    GAME_CHECKS.add(*pks)
    ENGINE_PLAY.add(*pks)


def assess_next() -> bool:
    """Do one job. False if none is due."""
    return GAME_CHECKS.run_next(_check_game) or FIELD_CHECKS.run_next(_check_field)


def _check_game(result_pk: int) -> None:
    result = _results().filter(pk=result_pk).first()
    if result is None:
        return
    game, found = CheckedGame(result, cache(partial(_early_field, result))), {}
    stored = Assessment.objects.filter(pk=result_pk)
    if has_field := game.takes(AGAINST_THE_FIELD):
        with game.noting_failure():
            stored.update(summary=summarise(game.log))
        # The games that expire as a challenge settles are about to meet the whole field.
        if timezone.now() < result.entry.challenge.settles_at:
            found = _run(game, AGAINST_THE_FIELD)
    if game.takes([Kind.FORESIGHT]):
        with game.noting_failure():
            stored.update(foresight_peak=game.evidence.peak, foresight_final=game.evidence.final)
    found |= _run(game, OF_ONE_GAME)
    _file(game, found, stage=Stage.ENDED if has_field else Stage.FINAL, incomplete=False)
    settled = Challenge.objects.filter(deal=result.game.deal_id, settled_at__isnull=False)
    FIELD_CHECKS.add(*settled.values_list("pk", flat=True))


def _check_field(challenge_pk: int) -> None:
    """A few games at a time. It queues itself again for the rest."""
    unfinished = Assessment.objects.exclude(stage=Stage.FINAL)  # as their index says
    unfinished = unfinished.filter(result__entry__challenge=challenge_pk)
    unfinished = unfinished.exclude(pk__in=GAME_CHECKS.jobs.filter(attempts__gt=1).values("key"))
    if unfinished.filter(stage=Stage.WAITING).exists():
        # The field is not whole yet. Checking that game brings this forward, unless it fails.
        FIELD_CHECKS.add(challenge_pk, delay=FIRST_DELAY)
        return
    if not unfinished.exists():
        return
    turn_ends = time.monotonic() + TURN_SECONDS
    field = _whole_field(Challenge.objects.get(pk=challenge_pk).public_id)
    is_indexed = _index_until(field, turn_ends)
    turn = unfinished.order_by("pk").values("pk")[: GAMES_A_TURN * is_indexed]
    for result in _results().filter(pk__in=turn):
        game = CheckedGame(result, lambda: field)
        _file(game, _run(game, {**AGAINST_THE_FIELD, **OVER_MANY_GAMES}), stage=Stage.FINAL)
        if time.monotonic() > turn_ends:
            break
    if unfinished.exists():
        FIELD_CHECKS.add(challenge_pk)
    else:
        _whole_field.cache_clear()


def _index_until(field: Summaries, turn_ends: float) -> bool:
    """False if there is more to index."""
    try:
        return all(time.monotonic() < turn_ends for _ in field.indexing)
    except BaseException:
        # Or the half that was indexed would pass for the whole.
        _whole_field.cache_clear()
        raise


def _results() -> QuerySet[Result]:
    return Result.objects.select_related("game__deal", "entry__challenge").order_by("pk")


def _run(game: CheckedGame, checks: Checks) -> dict[Signal.Kind, Reading]:
    readings = {}
    for kind, check in checks.items():
        if game.takes([kind]) and not game.result.bot:
            with game.noting_failure():
                if reading := check(game):
                    readings[kind] = reading
    return readings


def _file(game: CheckedGame, readings: dict[Signal.Kind, Reading], **changes: object) -> None:
    with game.noting_failure(), transaction.atomic():
        if result := lock_result(game.result):
            file_readings(result, readings)
            # A game that is off its board gets no new signal, so it is read again if it returns.
            changes |= {} if result.eligible else {"incomplete": True}
            Assessment.objects.filter(pk=result.pk).update(**changes)
    if game.has_failed:
        with transaction.atomic():
            Assessment.objects.filter(pk=game.result.pk).update(**changes | {"incomplete": True})
            GAME_CHECKS.add(game.result.pk, delay=RETRY_AFTER)


def _early_field(result: Result) -> Summaries:
    challenge = result.entry.challenge
    best = Q(pk=result.pk)
    for name in (BoardName.OVERALL, BoardName.BOTS):
        entries = Board(challenge, name).entries().order_by(*RANKING)
        best |= Q(pk__in=entries.values("result")[:EARLY_FIELD])
    return summaries_of(challenge.pk, best).indexed()


# A day's dailies end together, and several workers may pass them to and fro.
@lru_cache(maxsize=3)
def _whole_field(challenge_id: str) -> Summaries:
    return summaries_of(Challenge.objects.get(public_id=challenge_id).pk, Q())
