"""Opening, weighing and ordering cases. Nothing here has any effect on a player."""

from collections import Counter
from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q
from django.template.defaultfilters import pluralize
from django.utils import timezone

from accounts.models import User
from games.challenges.boards import Board
from games.challenges.models import Entry
from games.fairplay.access import accused_results, open_cases
from games.fairplay.models import Appeal, Case, Report, Signal
from games.fairplay.readings import thresholds
from games.fairplay.signals.log import Reading
from games.play.formats import Counts
from games.results.models import Result
from plumbing.pacing import update_some

WEAK_CASE_LIFE = timedelta(days=14)

Kind = Signal.Kind
# Signals of one family share a cause, so together they still count as one.
_FAMILY: dict[str, str] = {
    Kind.FORESIGHT: "knowledge",
    Kind.FORESIGHT_TOTAL: "knowledge",
    Kind.FORM: "knowledge",
    Kind.TOO_GOOD: "knowledge",
    Kind.ENGINE_PLAY: "engine",
    Kind.PACE: "pace",
    Kind.COPIED: "copying",
    Kind.LINKED: "accounts",
    Kind.RETURNED: "accounts",
}
# No number of reports outweighs a signal.
_FAMILY_STRENGTH = 10
_MAX_REPORT_STRENGTH = _FAMILY_STRENGTH - 1
_RANKS_LOOKED_UP = 10
_WEIGHED = ("strong", "waiting", "strength", "best_rank", "headline", "status")


def case_against(player: User | None, result: Result | None = None) -> Case:
    """The open case to add evidence to. The caller holds the player's lock."""
    if player:
        theirs = Q(player=player)
    elif result:
        theirs = Q(pk__in=Signal.objects.filter(result=result).values("case"))
        theirs |= Q(pk__in=Report.objects.filter(result=result).values("case"))
    else:
        theirs = Q(pk__in=[])
    # Locked, as a deleted account has no lock, and a case may be closing or lapsing.
    case = open_cases().filter(theirs).select_for_update(no_key=True).first()
    now = timezone.now()
    if case is None:
        return Case.objects.create(player=player, opened_at=now, evidence_at=now)
    case.evidence_at = now
    case.save(update_fields=["evidence_at"])
    return case


def lock_result(result: Result) -> Result | None:
    """Takes its player's lock, and reads it again: a verdict or a deletion may have come first."""
    User.lock_all(result.player)
    return Result.objects.filter(pk=result.pk).first()


def file_readings(result: Result, readings: dict[Signal.Kind, Reading]) -> None:
    """Make the result's signals of these kinds match the readings. Call within a transaction.

    A signal that a closed case has weighed is left as it is, and a game that is already off its
    board gets no new ones.
    """
    known = {signal.kind: signal for signal in result.signals.select_related("case")}
    # Even if no signal changes, the rank at stake may have.
    touched = {signal.case for signal in known.values() if signal.case.is_open}
    for kind, reading in readings.items():
        signal = known.get(kind)
        is_judged = not signal.case.is_open if signal else not result.eligible
        if is_judged:
            continue
        if reading.fired:
            signal = signal or _new_signal(result, kind)
            signal.value, signal.sentence = reading.value, reading.sentence
            signal.source_id, signal.detail = reading.source, reading.detail
            signal.thresholds = thresholds().version
            signal.save()
            _note_counted(signal, reading.counted)
        elif signal:
            signal.delete()
        if signal:
            touched.add(signal.case)
    for case in touched:
        prioritise(case)


def prioritise(case: Case) -> None:
    """Derive an open case's place in the queue. With nothing left in it, it lapses."""
    signals = list(case.signals.all())
    kinds = {signal.kind for signal in signals}
    overwhelming = any(map(_is_overwhelming, signals))
    independent = len({_FAMILY[kind] for kind in kinds}) + overwhelming
    reports = set(case.reports.values_list("reason", "reporter"))
    reporters = len({reporter for _, reporter in reports})
    appealed = case.appeals.filter(outcome=Appeal.Outcome.PENDING).exists()

    case.strong = independent >= 2
    # A player who reports or appeals is told that a reviewer will look.
    case.waiting = case.strong or appealed or reporters > 0 or Kind.RETURNED in kinds
    case.strength = independent * _FAMILY_STRENGTH + min(reporters, _MAX_REPORT_STRENGTH)
    case.best_rank = _best_rank(case)
    reasons = ["Appeal"] * appealed + [kind.label for kind in Kind if kind in kinds]
    for reason, count in sorted(Counter(reason for reason, _ in reports).items()):
        reasons.append(f"{count} {reason.replace('_', ' ')} report{pluralize(count)}")
    case.headline = ", ".join(reasons)
    if not reasons:
        case.status = Case.Status.LAPSED
    # A verdict given since the case was read must stand.
    open_cases().filter(pk=case.pk).update(**{name: getattr(case, name) for name in _WEIGHED})


def lapse_weak_cases() -> bool:
    stale = open_cases().filter(waiting=False, evidence_at__lt=timezone.now() - WEAK_CASE_LIFE)
    return update_some(stale, status=Case.Status.LAPSED)


def _is_overwhelming(signal: Signal) -> bool:
    limits = thresholds()
    enough: dict[str, float] = {
        Kind.FORESIGHT: limits.foresight_overwhelming,
        Kind.FORESIGHT_TOTAL: limits.foresight_overwhelming,
        Kind.FORM: limits.form_overwhelming,
        Kind.ENGINE_PLAY: limits.engine_play_overwhelming,
    }
    return signal.kind in enough and signal.value >= enough[signal.kind]


def _new_signal(result: Result, kind: Signal.Kind) -> Signal:
    case = case_against(result.player, result)
    return Signal(case=case, result=result, kind=kind, at=timezone.now())


def _note_counted(signal: Signal, result_pks: Collection[int]) -> None:
    """Each once in a case, since a signal over many games may fire again with every game."""
    if earlier := set(result_pks) - {signal.result_id}:
        alike = signal.case.signals.filter(kind=signal.kind)
        earlier -= {pk for pks in alike.values_list("result", "counted") for pk in pks}
        signal.counted.add(*earlier)


def _best_rank(case: Case) -> int | None:
    """Where points are at stake: anyone can come first in a challenge of their own."""
    accused = Entry.objects.counting_toward(Counts.POINTS).filter(result__in=accused_results(case))
    latest = accused.select_related("challenge").order_by("-pk")[:_RANKS_LOOKED_UP]
    return min((Board(entry.challenge).rank_of(entry) for entry in latest), default=None)
