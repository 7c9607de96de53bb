"""Renewing a league's link and feed when the site, and not the owner, finds that it must."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import signup
from accounts.models import User
from games.leagues.access import signup_deadline
from games.leagues.actions.notifying import league_changed
from games.leagues.models import League
from games.play.ids import new_id


@transaction.atomic
def renew_links(leagues: QuerySet[League]) -> int:
    """Returns how many. A link's time for making accounts stays as it was."""
    pks = list(leagues.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True))
    for pk in pks:
        League.objects.filter(pk=pk).update(
            invite=new_id(), feed_key=new_id(), renewed_by_site_at=timezone.now()
        )
    league_changed(*pks)
    return len(pks)


@transaction.atomic
def renew_links_known_to(user: User, **kwargs: object) -> None:
    """Receives `switched_off`."""
    user.lock()
    known = Q(pk__in=user.memberships.values("league")) | Q(pk__in=user.removed_from.values("pk"))
    if signup.needs_invite():
        # A short stay leaves no record, and nor does signing up by a link without joining.
        fresh = League.objects.filter(signup_until__gt=timezone.now())
        known |= Q(pk__in=[league.pk for league in fresh if signup_deadline(league)])
    renew_links(League.objects.filter(known | Q(inviter=user)))
