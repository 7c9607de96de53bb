"""What becomes of a guest's games."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from games.play.actions import delete_practice
from games.play.models import Game
from games.play.players import GUEST_KEY, Player

UNFINISHED_KEPT = timedelta(days=30)
# By then the session has lapsed, so nobody can claim the games.
GUEST_KEPT = timedelta(days=90)
# Keeps one purge from holding SQLite's write lock for long.
PURGE_BATCH = 200


def adopt_games(request: HttpRequest, user: User, **kwargs: object) -> None:
    """Receives sign-ups and log-ins."""
    if GUEST_KEY in request.session:
        Player(guest=request.session.pop(GUEST_KEY)).games.update(player=user, guest="")


def purge_abandoned() -> bool:
    """Deletes one batch. True if there may be more."""
    now = timezone.now()
    guests_games = Game.objects.of_guests()
    still_here = guests_games.filter(guest=OuterRef("guest"), last_action_at__gt=now - GUEST_KEPT)
    abandoned = guests_games.filter(
        Q(ended_at=None) | ~Exists(still_here), last_action_at__lt=now - UNFINISHED_KEPT
    )
    # Found before the transaction, and checked again under the lock in case one was just resumed.
    if found := list(abandoned.values_list("pk", flat=True)[:PURGE_BATCH]):
        with transaction.atomic():
            delete_practice(abandoned.filter(pk__in=found))
    return len(found) == PURGE_BATCH
