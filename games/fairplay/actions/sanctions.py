"""What the verdicts that stand do to a player. It is derived afresh, so any can be reversed."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F, Q

from accounts.models import User
from games.challenges.actions.boards import set_entries_eligible
from games.fairplay.access import open_cases
from games.fairplay.actions.assessing import check_again
from games.fairplay.actions.cases import prioritise
from games.fairplay.actions.naming import derive_name
from games.fairplay.models import Appeal, Case, Report, Trace, Verdict
from games.ladder.actions.rating import rate_again
from games.ladder.actions.starting import delete_ladder_games
from games.leagues.actions.banning import ban, lift_ban
from games.leagues.actions.membership import lock_leagues_of
from games.leagues.models import Membership
from games.results.actions.recording import mark_eligible
from games.results.models import Result

Kind = Verdict.Kind


def enforce(verdict: Verdict) -> None:
    """Call when a sanction has been given or reversed, holding its player's lock."""
    affected = Q(pk__in=verdict.results.values("pk"))
    barred = False
    if player := verdict.player:
        kinds = set(player.verdicts.standing().values_list("kind", flat=True))
        player.suspended = Kind.SUSPEND in kinds
        player.barred = barred = player.suspended or Kind.BAR in kinds
        player.has_notice = True
        player.save(update_fields=["suspended", "barred", "has_notice"])
        affected |= Q(player=player)
        if verdict.kind == Kind.RENAME:
            derive_name(player)
    if verdict.league:
        change = lift_ban if verdict.is_reversed else ban
        change(verdict.league, verdict.old_name, verdict.stand_in)

    results = Result.objects.filter(affected)
    standing = Verdict.objects.standing().filter(results__in=results)
    disqualified = set(standing.values_list("results", flat=True))
    everything = set(results.exclude(ladder_game__annulled=True).values_list("pk", flat=True))
    off = everything if barred else disqualified
    still_barred = standing.filter(kind__in=Verdict.BARS).values("results")
    lifted = Trace.objects.filter(result__in=results, left_barred=True)
    lifted.exclude(result__in=still_barred).update(left_barred=False)
    set_eligible(off, False)
    set_eligible(everything - off, True)


@transaction.atomic
def set_eligible(result_pks: Collection[int], eligible: bool) -> None:
    """Of one player's results."""
    changed = mark_eligible(result_pks, eligible)
    if player := User.objects.filter(results__in=changed[:1]).first():
        rate_again(player, changed)
    if eligible:
        check_again(changed)
    # Last, since a move that ends another player's game waits for these boards' locks.
    set_entries_eligible(changed, eligible)


def outlive_account(user: User) -> None:
    """Call as an account is deleted: a bar passes to its games, and its words and names go.

    Its ladder games go too, and with them whatever a case holds about them.
    """
    for bar in user.verdicts.standing().filter(kind__in=Verdict.BARS):
        bar.results.add(*user.results.all())
        Trace.objects.filter(result__player=user).update(left_barred=True)
    Appeal.objects.filter(verdict__player=user).update(text="")
    touched = open_cases().filter(Q(pk__in=user.reports.values("case")) | Q(player=user))
    cases = list(touched.order_by("pk").select_for_update(no_key=True))
    delete_ladder_games(user)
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
