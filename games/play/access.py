"""The only ways from an id in a request to a game.

A game that the player may not have raises the same 404 as one that does not exist.
"""

from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from games.play.ids import is_id
from games.play.models import Game
from games.play.players import Player

_NOT_FOUND = "There is no such game."


def visible_game(player: Player, game_id: str) -> Game:
    """The player's own game, or anyone's ranked game once its challenge has settled."""
    game = _find(Game.objects.all(), game_id)
    if not player.owns(game) and (not game.is_ranked or game.deal.sealed):
        raise Http404(_NOT_FOUND)
    return game


def own_game(player: Player, game_id: str, *, lock: bool = False) -> Game:
    """The player's own game. Lock it to write to it, until the transaction ends."""
    if lock:
        player.check_not_suspended()
    # Locking the deal as well would make everyone on a daily take turns.
    games = Game.objects.select_for_update(of=["self"]) if lock else Game.objects.all()
    game = _find(games, game_id)
    if not player.owns(game):
        raise Http404(_NOT_FOUND)
    return game


def _find(games: QuerySet[Game], game_id: str) -> Game:
    if not is_id(game_id):
        raise Http404(_NOT_FOUND)
    try:
        game = games.select_related("deal").get(public_id=game_id)
    except Game.DoesNotExist:
        raise Http404(_NOT_FOUND) from None
    # The clock is read after the lock is won, so a move that waited cannot outlive its deadline.
    game.keep_deadline(timezone.now())
    return game
