"""Whose games are whose, and how long they are kept.

A game can have too many rows to delete in one transaction. So deleting only disowns it, which
puts it out of reach, and leaves `erase_games` to the worker.
"""

from collections.abc import Iterator
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from games.engine import Status
from games.play.access import own_game
from games.play.errors import NoDelete
from games.play.formats import Counts, DealKind
from games.play.models import LEFT_AFTER, DeletedGame, Game, GameQuerySet
from games.play.players import Player
from plumbing.pacing import delete_some, update_some
from plumbing.resilience import logging_failure

UNFINISHED_KEPT = timedelta(days=30)
# By then the session has lapsed, so nobody can claim the games.
GUEST_KEPT = timedelta(days=90)
SEQS_ERASED_AT_ONCE = 500

# A hint can have the game's own seq.
_DISOWNED = {"player": None, "guest": "", "seqs_to_erase": F("seq") + 1}


@transaction.atomic
def adopt_games(guest: str, user: User) -> None:
    if user.lock():
        for rows in (Player(guest=guest).games, Player(guest=guest).deleted_games):
            rows.update(player=user, guest="")


def purge_abandoned() -> bool:
    """Deletes one batch. True if there may be more."""
    now = timezone.now()
    guests_games = Game.objects.of_guests()
    still_here = guests_games.filter(guest=OuterRef("guest"), last_action_at__gt=now - GUEST_KEPT)
    abandoned = guests_games.filter(
        Q(ended_at=None) | ~Exists(still_here), last_action_at__lt=now - UNFINISHED_KEPT
    )
    figures = DeletedGame.objects.filter(
        ~Exists(still_here), player=None, counts_from__lt=now - GUEST_KEPT
    )
    return update_some(abandoned, **_DISOWNED) or delete_some(figures)


@transaction.atomic
def delete_game(player: Player, game_id: str) -> None:
    if player.user:
        player.user.lock_and_reread()
    game = own_game(player, game_id, lock=True)
    if not game.format.deletable:
        raise NoDelete
    if Counts.STATISTICS in game.format.counts_toward and (game.seq or game.is_over):
        duration = (game.ended_at or game.last_action_at) - game.started_at - game.time_paused
        DeletedGame.objects.create(
            player=game.player,
            guest=game.guest,
            kind=game.kind,
            rules=game.deal.rules,
            suits=game.deal.suits,
            won=game.status is Status.WON,
            score=game.score,
            duration=duration if game.is_timed else None,
            counts_from=game.ended_at or game.last_action_at + LEFT_AFTER,
        )
    Game.objects.filter(pk=game.pk).update(**_DISOWNED)


def forget_player(games: GameQuerySet) -> None:
    """Of an account that is being deleted. Its ranked games stay, to be cleared of the person."""
    games.update(**_DISOWNED)


def erase_games() -> Iterator[None]:
    for game_pk in list(Game.objects.being_erased().values_list("pk", flat=True)):
        with logging_failure(f"erasing game {game_pk}"):
            has_more = True
            while has_more:
                has_more = _erase_some(game_pk)
                yield


@transaction.atomic
def _erase_some(game_pk: int) -> bool:
    """From the end, so that a reader who came just too early still finds a legal log."""
    game = Game.objects.select_for_update().filter(pk=game_pk).first()
    if game is None or game.seqs_to_erase is None:
        return False  # another worker finished it
    left = max(game.seqs_to_erase - SEQS_ERASED_AT_ONCE, game.inherited)
    seqs = Q(seq__gte=left, seq__lt=game.seqs_to_erase)
    has_more = left > game.inherited
    if game.ranked:
        game.secret_moves.filter(seqs).update(think_ms=None, input="")
    elif has_more:
        game.secret_moves.filter(seqs).delete()
        game.secret_hints.filter(seqs).delete()
    else:
        game.delete()
        if game.format.deal_kind is not DealKind.SHARED:
            game.deal.delete()
        return False
    game.seqs_to_erase = left if has_more else None
    game.save(update_fields=["seqs_to_erase"])
    return has_more
