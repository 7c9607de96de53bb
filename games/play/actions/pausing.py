"""Stopping a game's clock while its player is away.

A closing page cannot wait for an answer, so its pause may arrive after the next page's resume or
move. Callers therefore number what they send, and whatever has been overtaken changes nothing.
"""

from django.db import transaction
from django.utils import timezone

from games.play.access import own_game
from games.play.errors import NoPause
from games.play.models import Game
from games.play.players import Player

_CLOCK = ["paused_at", "time_paused", "clock_seq"]


@transaction.atomic
def pause(player: Player, game_id: str, clock_seq: int | None, seq: int | None) -> Game:
    game = _lock(player, game_id)
    moved_since = seq is not None and seq < game.seq
    overtaken = clock_seq is not None and clock_seq <= game.clock_seq
    if not (game.is_over or moved_since or overtaken):
        game.paused_at = game.paused_at or timezone.now()
        game.clock_seq = clock_seq or game.clock_seq
        game.save(update_fields=_CLOCK)
    return game


@transaction.atomic
def resume(player: Player, game_id: str, clock_seq: int | None) -> Game:
    game = _lock(player, game_id)
    # It wins a tie, which is a reload: the old page's pause and the new page's resume.
    overtaken = clock_seq is not None and clock_seq < game.clock_seq
    if not (game.is_over or overtaken):
        game.run_clock(timezone.now())
        game.clock_seq = clock_seq or game.clock_seq
        game.save(update_fields=_CLOCK)
    return game


def _lock(player: Player, game_id: str) -> Game:
    game = own_game(player, game_id, lock=True)
    if not game.format.pauses:
        raise NoPause
    return game
