"""A reviewer's verdicts, and their reversal. Each is logged in the transaction that enforces it.

A closed case holds only what its verdict answered. The rest goes on in the player's open case.
"""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.fairplay.access import (
    accused_results,
    cases_for,
    results_of,
    serving,
    verdicts_around,
)
from games.fairplay.actions import reviewers, sanctions
from games.fairplay.actions.cases import case_against, prioritise
from games.fairplay.case_state import CaseState
from games.fairplay.errors import CannotJudge
from games.fairplay.models import Appeal, Case, Report, Verdict
from games.fairplay.models.verdicts import MAX_NOTE
from games.play.errors import NotFound

Kind = Verdict.Kind


@transaction.atomic
def decide(
    case: Case,
    reviewer: User,
    verdict: str,
    note: str,
    results: Collection[int],
    seen: str,
    report: Report | None = None,
) -> Verdict:
    """From a case's page, which had the stamp `seen`. `verdict` is a kind, or an id to reverse."""
    case = _lock(case, reviewer)
    if seen and (change := CaseState(case, reviewer).change_since(seen)):
        raise CannotJudge(f"{change} since you loaded the page. Nothing was decided: look again.")
    if verdict in Kind.values:
        return judge(case, reviewer, Kind(verdict), note, results, report)
    earlier = verdicts_around(case).filter(public_id=verdict).first()
    if earlier is None:
        raise CannotJudge("This player has no such verdict to reverse.")
    return reverse(earlier, reviewer, note)


@transaction.atomic
def judge(
    case: Case,
    reviewer: User,
    kind: Verdict.Kind,
    note: str,
    results: Collection[int] = (),
    report: Report | None = None,
) -> Verdict:
    case = _lock(case, reviewer)
    state = CaseState(case, reviewer)
    if objection := state.objection(kind, report):
        raise CannotJudge(objection)
    _claim(case, reviewer)

    taken: dict[str, object] = {}
    if kind == Kind.RENAME and case.player:
        taken = {"old_name": case.player.username}
    if kind == Kind.BAN_NAME and report:
        taken = {"old_name": report.league_name, "league": report.league}
    verdict = _log(case, reviewer, kind, note, **taken)
    if kind == Kind.DISQUALIFY:
        chosen = results_of(case).filter(pk__in=set(results) - state.disqualified)
        if not chosen:
            raise CannotJudge("Choose at least one of this player's games to disqualify.")
        verdict.results.set(chosen)
    if kind == Kind.UPHOLD and state.appeal:
        case.appeals.filter(pk=state.appeal.pk).update(outcome=Appeal.Outcome.UPHELD)
        User.objects.filter(pk=case.player_id or 0).update(has_notice=True)
    if kind in Verdict.SANCTIONS:
        sanctions.enforce(verdict)
    _close(case)
    _carry_on(case, _unanswered(case, verdict))
    return verdict


@transaction.atomic
def reverse(verdict: Verdict, reviewer: User, note: str) -> Verdict:
    """Lifts a sanction, which also grants its appeal. What any other verdict answered reopens."""
    case = _lock(verdict.case, reviewer)
    verdict = Verdict.objects.get(pk=verdict.pk)
    if verdict.kind == Kind.REVERSE or verdict.is_reversed:
        raise CannotJudge("That has already been reversed. Open a case to give a new verdict.")
    reversal = _log(case, reviewer, Kind.REVERSE, note, reverses=verdict)
    if verdict.kind in Verdict.SANCTIONS:
        _grant_appeal(verdict, reviewer)
        sanctions.enforce(verdict)
    else:
        case.appeals.filter(outcome=Appeal.Outcome.UPHELD).update(outcome=Appeal.Outcome.PENDING)
        _carry_on(case, [case.signals.all(), case.reports.all(), _pending(case)])
    return reversal


@transaction.atomic
def open_case(player: User) -> Case:
    """For a reviewer who has seen something that no signal or report has."""
    if not player.lock():
        raise NotFound("That account has just been deleted.")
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


def _pending(case: Case) -> QuerySet[Appeal]:
    return case.appeals.filter(outcome=Appeal.Outcome.PENDING)


def _unanswered(case: Case, verdict: Verdict) -> list[QuerySet[Any]]:
    """A case is about the player's play, each name, and each appeal. Only Clear answers several."""
    signals, reports = case.signals.all(), case.reports.all()
    match verdict.kind:
        case Kind.CLEAR:
            signals, reports = signals.none(), reports.none()
        case Kind.DISQUALIFY | Kind.BAR | Kind.SUSPEND:
            signals, reports = signals.none(), reports.exclude(reason=Report.Reason.CHEATING)
        case Kind.RENAME:
            reports = reports.exclude(reason=Report.Reason.USERNAME)
        case Kind.BAN_NAME:
            reports = reports.exclude(league=verdict.league, league_name=verdict.old_name)
    return [signals, reports, _pending(case)]


def _carry_on(closed: Case, matters: list[QuerySet[Any]]) -> None:
    """They join the player's open case, of which there is only ever one."""
    if any(rows.exists() for rows in matters):
        case = case_against(closed.player, accused_results(closed).first())
        for rows in matters:
            rows.update(case=case)
        case.opened_at = min(case.opened_at, closed.opened_at)
        case.save(update_fields=["opened_at"])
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
