"""Tells a league's watchers that it has changed."""

from functools import partial

from django.db import transaction
from django.db.models import F

from games.challenges.live.relay import relay
from games.leagues.live import topic_of
from games.leagues.models import League, Membership


def league_changed(*league_pks: int) -> None:
    """The caller holds their locks."""
    League.objects.filter(pk__in=league_pks).update(version=F("version") + 1)
    for league_pk in league_pks:
        transaction.on_commit(partial(relay.announce, topic_of(league_pk)))


def tell_leagues_of(player: int, **kwargs: object) -> None:
    """Receives `entrant_changed`. It runs after the commit, so a result holds no league's lock."""

    def tell() -> None:
        theirs = Membership.objects.current().filter(player=player)
        if pks := list(theirs.values_list("league", flat=True)):
            with transaction.atomic():
                locked = League.objects.filter(pk__in=pks).select_for_update(no_key=True)
                league_changed(*locked.order_by("pk").values_list("pk", flat=True))

    transaction.on_commit(tell, robust=True)
