"""Whose games are whose, and how long they are kept."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from games.play.access import own_game
from games.play.errors import NoDelete
from games.play.formats import Dealing
from games.play.models import Deal, Game, Move
from games.play.players import GUEST_KEY, Player

UNFINISHED_KEPT = timedelta(days=30)
# By then the session has lapsed, so nobody can claim the games.
GUEST_KEPT = timedelta(days=90)
# Keeps one purge from holding SQLite's write lock for long.
PURGE_BATCH = 200
_DELETE_BATCH = 500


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
            _delete(abandoned.filter(pk__in=found))
    return len(found) == PURGE_BATCH


@transaction.atomic
def delete_game(player: Player, game_id: str) -> None:
    game = own_game(player, game_id, lock=True)
    if not game.format.deletable:
        raise NoDelete
    _delete(Game.objects.filter(pk=game.pk))


def forget_player(user: User) -> None:
    """Call as an account is deleted. Its ranked games stay, with nothing of the person in them."""
    _delete(user.games.unranked())
    Move.secret_rows.filter(game__player=user).update(think_ms=None, input="")
    user.games.update(player=None)


def _delete(games: QuerySet[Game]) -> None:
    """With the deals that they have to themselves. Call within a transaction."""
    doomed = list(games.select_for_update().only("kind", "deal"))
    for start in range(0, len(doomed), _DELETE_BATCH):
        batch = doomed[start : start + _DELETE_BATCH]
        Game.objects.filter(pk__in=[game.pk for game in batch]).delete()
        own = [game.deal_id for game in batch if game.format.dealing is not Dealing.SHARED]
        Deal.objects.filter(pk__in=own).delete()
