"""What the verdicts that stand do to a player. It is derived afresh, so any can be reversed."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import F, Q

from accounts.models import User
from games.challenges.actions.boards import copy_marks_to_entries
from games.fairplay.access import open_cases
from games.fairplay.actions.assessing import check_again
from games.fairplay.actions.cases import prioritise
from games.fairplay.actions.naming import derive_name
from games.fairplay.jobs import ENFORCING
from games.fairplay.marks import Marks, marks_due
from games.fairplay.models import Appeal, Case, Report, Trace, Verdict
from games.ladder.actions.rating import rate_again
from games.ladder.actions.starting import delete_ladder_games
from games.leagues.actions.banning import ban, lift_ban
from games.leagues.actions.membership import lock_leagues_of
from games.leagues.models import Membership
from games.results.actions.recording import mark_eligible
from games.results.models import Result
from plumbing.pacing import BATCH

Kind = Verdict.Kind


def enforce(verdict: Verdict) -> None:
    """Call when a sanction has been given or reversed, holding its player's lock."""
    if player := verdict.player:
        kinds = set(player.verdicts.standing().values_list("kind", flat=True))
        player.suspended = Kind.SUSPEND in kinds
        player.barred = player.suspended or Kind.BAR in kinds
        player.has_notice = True
        player.save(update_fields=["suspended", "barred", "has_notice"])
        if verdict.kind == Kind.RENAME:
            derive_name(player)
    if verdict.league:
        change = lift_ban if verdict.is_reversed else ban
        change(verdict.league, verdict.old_name, verdict.stand_in)
    _enforce_on(verdict, _next_games(verdict))


def enforce_next_batch() -> bool:
    """False if every verdict has reached all its games."""
    return ENFORCING.run_next(_go_on_enforcing)


def _go_on_enforcing(verdict_pk: int) -> None:
    verdicts = Verdict.objects.filter(pk=verdict_pk)
    verdict = verdicts.get()
    # Before any lock is taken, since it reads the whole career.
    pks = _next_games(verdict)
    with transaction.atomic():
        User.lock_all(verdict.player)
        # A deleted account has no lock, and a reversal takes this one too.
        Case.objects.select_for_update(no_key=True).get(pk=verdict.case_id)
        _enforce_on(verdicts.get(), pks)


def _next_games(verdict: Verdict) -> list[int]:
    """One more than a batch. The latest boards come first, and then the oldest ladder games."""
    theirs = Q(player=verdict.player) if verdict.player else Q()
    results = Result.objects.filter(Q(pk__in=verdict.results.values("pk")) | theirs)
    in_order = marks_due(results).order_by(F("entry").desc(nulls_last=True), "pk")
    return [pk for pk, *_ in in_order[: BATCH + 1]]


def _enforce_on(verdict: Verdict, pks: list[int]) -> None:
    """On one batch, which leaves the rest to the worker."""
    # Only the games of a deleted account have such traces, and its bars list those games.
    listed = verdict.results.values("pk")
    standing = Verdict.objects.standing().filter(kind__in=Verdict.BARS, results__in=listed)
    lifted = Trace.objects.filter(result__in=listed, left_barred=True)
    lifted.exclude(result__in=standing.values("results")).update(left_barred=False)

    due = marks_due(Result.objects.filter(pk__in=pks[:BATCH]))
    set_marks({pk: Marks(*marks) for pk, *marks in due})
    if len(pks) > BATCH:
        ENFORCING.add(verdict.pk)


@transaction.atomic
def set_marks(due: Mapping[int, Marks]) -> None:
    """Of one player's results."""
    changed = []
    for marks in set(due.values()):
        changed += mark_eligible([pk for pk in due if due[pk] == marks], *marks)
    if player := User.objects.filter(results__in=changed[:1]).first():
        rate_again(player, changed)
    check_again([pk for pk in changed if due[pk].eligible])
    # Last, since a move that ends another player's game waits for these boards' locks.
    copy_marks_to_entries(changed)


def outlive_account(user: User) -> None:
    """Call as an account is deleted: a bar passes to its games, and its words and names go.

    Its ladder games go too, and with them whatever a case holds about them.
    """
    bars = user.verdicts.filter(kind__in=Verdict.BARS)
    # The worker must still find the games of one that it is lifting.
    for bar in bars.filter(Q(reversal=None) | Q(pk__in=ENFORCING.jobs.values("key"))):
        bar.results.add(*user.results.filter(ladder_game=None).values_list("pk", flat=True))
    if bars.standing().exists():
        Trace.objects.filter(result__player=user).update(left_barred=True)
    Appeal.objects.filter(verdict__player=user).update(text="")
    touched = open_cases().filter(Q(pk__in=user.reports.values("case")) | Q(player=user))
    cases = list(touched.order_by("pk").select_for_update(no_key=True))
    delete_ladder_games(user.results.all())
    # Closing a league writes to these rows under its lock, so that must be taken before them.
    reports = Report.objects.filter(Q(reporter=user) | Q(case__player=user))
    named = (
        reports.order_by()
        .values_list("league")
        .union(user.verdicts.order_by().values_list("league"))
    )
    lock_leagues_of(user, also=[league for (league,) in named if league])
    user.reports.all().delete()
    for case in cases:
        prioritise(case)
    # A name that lives on in its league must still be judged.
    lasting = Membership.objects.current().exclude(player=user).values("league")
    in_use = Q(case__status=Case.Status.OPEN, league__in=lasting, league__name=F("league_name"))
    against = Report.objects.filter(case__player=user)
    against.exclude(pk__in=against.filter(in_use)).update(league_name="")
    # The one edit that the log allows.
    Verdict._base_manager.filter(player=user).update(old_name="")
