"""A reviewer's verdicts, and their reversal. Each is logged in the transaction that enforces it."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.fairplay.access import accused_entries, cases_for, entries_of, may_suspend, serving
from games.fairplay.actions import reviewers, sanctions
from games.fairplay.actions.cases import case_against, prioritise
from games.fairplay.errors import CannotJudge
from games.fairplay.models import Appeal, Case, Verdict
from games.fairplay.models.verdicts import MAX_NOTE

Kind = Verdict.Kind


@transaction.atomic
def judge(
    case: Case, reviewer: User, kind: Verdict.Kind, note: str, entries: Collection[int] = ()
) -> Verdict:
    """Closes the case. An appeal in it that was not granted by `reverse` is thereby refused."""
    case = _lock(case, reviewer)
    if not case.is_open:
        raise CannotJudge("This case has already been closed.")
    _claim(case, reviewer)
    chosen = list(entries_of(case).filter(pk__in=entries)) if kind == Kind.DISQUALIFY else []
    appeals = case.appeals.filter(outcome=Appeal.Outcome.PENDING)
    _check(kind, case, has_games=bool(chosen), has_appeal=appeals.exists())
    if kind == Kind.SUSPEND and not may_suspend(reviewer, case.player):
        raise CannotJudge("Nobody can suspend themselves, and only a superuser a superuser.")

    renamed = case.player if kind == Kind.RENAME else None
    verdict = _log(case, reviewer, kind, note, old_name=renamed.username if renamed else "")
    verdict.entries.set(chosen)
    if renamed:
        sanctions.take_name(renamed)
    if kind in Verdict.SANCTIONS:
        sanctions.enforce(verdict)
    if appeals.update(outcome=Appeal.Outcome.UPHELD):
        User.objects.filter(pk=case.player_id or 0).update(has_notice=True)
    _close(case)
    return verdict


@transaction.atomic
def reverse(verdict: Verdict, reviewer: User, note: str) -> Verdict:
    """Lifts a sanction, which also grants its appeal. Any other verdict's case is reopened."""
    case = _lock(verdict.case, reviewer)
    verdict = Verdict.objects.get(pk=verdict.pk)
    if verdict.kind == Kind.REVERSE or verdict.is_reversed:
        raise CannotJudge("That has already been reversed. Open a case to give a new verdict.")
    reversal = _log(case, reviewer, Kind.REVERSE, note, reverses=verdict)
    if verdict.kind not in Verdict.SANCTIONS:
        _reopen(case)
        return reversal
    if verdict.kind == Kind.RENAME and verdict.player:
        sanctions.restore_name(verdict.player, verdict.old_name)
    sanctions.enforce(verdict)
    _grant_appeal(verdict, reviewer)
    return reversal


@transaction.atomic
def open_case(player: User) -> Case:
    """For a reviewer who has seen something that no signal or report has."""
    player.lock()
    return case_against(player)


def _lock(case: Case, reviewer: User) -> Case:
    # The reviewer too, so that of two who suspend each other, the second finds it too late.
    User.lock_all(reviewer, case.player)
    allowed = cases_for(reviewer).select_for_update(of=["self"], no_key=True)
    locked = allowed.filter(pk=case.pk).first()
    if locked is None or not serving().filter(pk=reviewer.pk).exists():
        raise CannotJudge("Another reviewer must judge this case.")
    return locked


def _claim(case: Case, reviewer: User) -> None:
    if not reviewers.claim(case, reviewer):
        raise CannotJudge(f"{case.claimed_by} has claimed this case.")


def _check(kind: Verdict.Kind, case: Case, has_games: bool, has_appeal: bool) -> None:
    if kind == Kind.REVERSE:
        raise CannotJudge("Choose the verdict to reverse.")
    if kind == Kind.DISQUALIFY and not has_games:
        raise CannotJudge("Choose at least one of this player's games to disqualify.")
    if kind == Kind.UPHOLD and not has_appeal:
        raise CannotJudge("This case has no appeal to refuse.")
    if kind == Kind.CLEAR and has_appeal:
        raise CannotJudge("Answer the appeal: reverse its verdict, or refuse it.")
    if kind in (Kind.BAR, Kind.SUSPEND, Kind.RENAME) and not case.player:
        raise CannotJudge("This account has been deleted. Its games can still be disqualified.")


def _log(case: Case, reviewer: User, kind: Verdict.Kind, note: str, **more: object) -> Verdict:
    if not 0 < len(note := note.strip()) <= MAX_NOTE:
        raise CannotJudge(f"Write a note of up to {MAX_NOTE:,} characters for the log.")
    return Verdict.objects.create(
        case=case,
        player=case.player,
        kind=kind,
        note=note,
        reviewer=reviewer.username,
        own_case=case.player_id == reviewer.pk,
        at=timezone.now(),
        **more,
    )


def _close(case: Case) -> None:
    Case.objects.filter(pk=case.pk).update(status=Case.Status.CLOSED)


def _reopen(closed: Case) -> None:
    """Its evidence joins the player's open case, of which there is only ever one."""
    case = case_against(closed.player, accused_entries(closed).first())
    closed.signals.update(case=case)
    closed.reports.update(case=case)
    refused = closed.appeals.filter(outcome=Appeal.Outcome.UPHELD)
    refused.update(case=case, outcome=Appeal.Outcome.PENDING)
    prioritise(case)


def _grant_appeal(verdict: Verdict, reviewer: User) -> None:
    for appeal in Appeal.objects.filter(verdict=verdict).select_related("case"):
        if appeal.case.is_open:
            _claim(appeal.case, reviewer)
        appeal.outcome = Appeal.Outcome.REVERSED
        appeal.save(update_fields=["outcome"])
        if appeal.case.is_open:
            prioritise(appeal.case)
            if not appeal.case.is_open:
                _close(appeal.case)
