"""Renewing a league's link and feed when the site, and not the owner, finds that it must."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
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
    return len(pks)


def renew_if_switched_off(instance: User, **kwargs: object) -> None:
    """Receives a user's `pre_save`. A link that they know could make them another account."""
    if not instance.is_active and User.objects.filter(pk=instance.pk, is_active=True).exists():
        # In the order of every action here: the player, then the leagues.
        with transaction.atomic():
            instance.lock()
            known = Q(pk__in=instance.memberships.values("league")) | Q(inviter=instance)
            known |= Q(pk__in=instance.removed_from.values("pk"))
            renew_links(League.objects.filter(known))
