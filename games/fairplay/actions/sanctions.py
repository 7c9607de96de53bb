"""What the verdicts that stand do to a player. It is derived afresh, so any can be reversed."""

from django.db.models import F, Q

from accounts.models import User
from games.challenges.actions.results import set_eligible
from games.challenges.models import Entry
from games.fairplay.access import open_cases
from games.fairplay.actions.cases import prioritise
from games.fairplay.actions.naming import derive_name
from games.fairplay.models import Appeal, Case, Report, Trace, Verdict
from games.ladder.actions.climbing import forget_bouts
from games.ladder.actions.rating import rate_again
from games.leagues.actions.banning import ban, lift_ban
from games.leagues.models import Membership

Kind = Verdict.Kind


def enforce(verdict: Verdict) -> None:
    """Call when a sanction has been given or reversed, holding its player's lock."""
    affected = Q(pk__in=verdict.entries.values("pk"))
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

    entries = Entry.objects.filter(affected)
    standing = Verdict.objects.standing().filter(entries__in=entries)
    disqualified = set(standing.values_list("entries", flat=True))
    everything = set(entries.exclude(bout__annulled=True).values_list("pk", flat=True))
    off = everything if barred else disqualified
    changed = set_eligible(off, False) + set_eligible(everything - off, True)
    if player:
        rate_again(player, changed)
    still_barred = standing.filter(kind__in=Verdict.BARS).values("entries")
    lifted = Trace.objects.filter(entry__in=entries, left_barred=True)
    lifted.exclude(entry__in=still_barred).update(left_barred=False)


def outlive_account(user: User) -> None:
    """Call as an account is deleted: a bar passes to its games, and its words and names go.

    Its ladder games go too, and with them whatever a case holds about them.
    """
    for bar in user.verdicts.standing().filter(kind__in=Verdict.BARS):
        bar.entries.add(*user.entries.all())
        Trace.objects.filter(entry__player=user).update(left_barred=True)
    Appeal.objects.filter(verdict__player=user).update(text="")
    touched = open_cases().filter(Q(pk__in=user.reports.values("case")) | Q(player=user))
    cases = list(touched.order_by("pk").select_for_update(no_key=True))
    user.reports.all().delete()
    forget_bouts(user)
    for case in cases:
        prioritise(case)
    # A name that lives on in its league must still be judged.
    lasting = Membership.objects.current().exclude(player=user).values("league")
    in_use = Q(case__status=Case.Status.OPEN, league__in=lasting, league__name=F("league_name"))
    against = Report.objects.filter(case__player=user)
    against.exclude(pk__in=against.filter(in_use)).update(league_name="")
    # The one edit that the log allows.
    Verdict._base_manager.filter(player=user).update(old_name="")
