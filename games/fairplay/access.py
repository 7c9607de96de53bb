"""Which cases and verdicts there are to read, and for whom."""

from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.challenges.models import Entry
from games.fairplay.models import Case, Report, Signal, Verdict
from games.fairplay.models.verdicts import VerdictQuerySet
from games.results.models import Result

JUDGE = "fairplay.judge_case"
# A claim that is left this long no longer keeps others away.
CLAIM_LIFE = timedelta(minutes=30)


def open_cases() -> QuerySet[Case]:
    """In the order of the queue: strongest first, then by the rank at stake, then oldest."""
    by_rank = F("best_rank").asc(nulls_last=True)
    return Case.objects.filter(status=Case.Status.OPEN).order_by("-strength", by_rank, "pk")


def accused_results(case: Case) -> QuerySet[Result]:
    """The games that the case's signals count, and that its reports of cheating are about."""
    reported = case.reports.filter(reason=Report.Reason.CHEATING).values("result")
    counted = Signal.counted.through.objects.filter(signal__case=case).values("result")
    return Result.objects.filter(pk__in=case.signals.values("result").union(reported, counted))


def results_of(case: Case) -> QuerySet[Result]:
    """The games that a verdict in this case may disqualify."""
    if case.player:
        return case.player.results.all()
    theirs = Entry.objects.filter(owner_of(case)).values("result")
    return Result.objects.filter(pk__in=theirs) | _named_in(case)


def owner_of(case: Case) -> Q:
    """Of an entry or a standing: it is that of the case's player, who may have been deleted."""
    if case.player:
        return Q(player=case.player)
    named = Entry.objects.filter(result__in=_named_in(case))
    return Q(deleted_player__in=named.values("deleted_player"))


def _named_in(case: Case) -> QuerySet[Result]:
    appealed = Result.objects.filter(pk__in=case.appeals.values("verdict__results"))
    return accused_results(case) | appealed


def verdicts_around(case: Case) -> VerdictQuerySet:
    """Those that can be read and reversed from a case's page."""
    if case.player:
        return case.player.verdicts.all()
    return Verdict.objects.filter(Q(case=case) | Q(appeal__case=case))


def appointed() -> QuerySet[User]:
    """Every active account that holds a reviewer's role, suspended or not."""
    backend = "allauth.account.auth_backends.AuthenticationBackend"
    return User.objects.with_perm(JUDGE, backend=backend).filter(is_staff=True)


def serving() -> QuerySet[User]:
    """Those who may judge now."""
    return appointed().filter(suspended=False)


def is_only_reviewer(user: User) -> bool:
    """Suspended ones count, or suspending the others would be a way to judge one's own case."""
    return not appointed().exclude(pk=user.pk).exists()


def cases_for(reviewer: User) -> QuerySet[Case]:
    """Every case that this reviewer may read or judge: not their own, if anyone else could."""
    cases = Case.objects.all()
    return cases if is_only_reviewer(reviewer) else cases.exclude(player=reviewer)


def queue_for(reviewer: User) -> QuerySet[Case]:
    """The waiting cases that nobody else has in hand, in order."""
    return (open_cases() & cases_for(reviewer)).filter(free_for(reviewer), waiting=True)


def in_hand() -> Q:
    """Of a case: it has a claim that keeps others away."""
    return Q(claimed_at__gte=timezone.now() - CLAIM_LIFE, claimed_by__in=serving())


def free_for(reviewer: User) -> Q:
    return ~in_hand() | Q(claimed_by=reviewer)


def decisions_about(player: User) -> QuerySet[Verdict]:
    """The sanctions on a player, latest first. Show them the kind, never the note."""
    sanctions = player.verdicts.filter(kind__in=Verdict.SANCTIONS).order_by("-pk")
    return sanctions.select_related("reversal", "appeal").prefetch_related(
        "results__game__deal", "results__entry__challenge"
    )
