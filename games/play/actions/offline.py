"""Storing what a browser played by itself, on a deal whose cards it knew.

If the game went on elsewhere meanwhile, the browser's actions go into a branch: a new game that
inherits the actions on which both agree. A branch's id follows from where it parts, so sending the
same actions again finds the same branch.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db import IntegrityError, transaction

from games.engine import Action
from games.engine.errors import RefusedRecord
from games.play import quota, vault
from games.play.access import own_game
from games.play.actions.playing import count_hint, play_next, resign
from games.play.actions.starting import play_on
from games.play.errors import NotFound, Stale
from games.play.formats import Kind
from games.play.history import unfold
from games.play.ids import id_from
from games.play.models import Game
from games.play.players import Player
from plumbing.subprocesses import in_subprocess


class OfflineMove(NamedTuple):
    action: Action
    think_ms: int | None = None
    input: str = ""
    hint: Action | None = None  # what the browser suggested first, if it was asked


def store_offline_moves(
    player: Player, game_id: str, seq: int, moves: Sequence[OfflineMove], resigned: bool
) -> Game:
    """Returns the game that now holds them. Each is stored once, however often it is sent."""
    end = seq + len(moves)
    while True:
        with transaction.atomic():
            game = own_game(player, game_id, lock=True)
            vault.require(vault.may_know(game.deal, player))
            if seq > game.seq:
                raise Stale(game)
            stored = _count_stored(game, seq, moves)
            seq, moves = seq + stored, moves[stored:]
            if not moves or (seq == game.seq and not game.is_over):
                _play(player, game, moves)
                # If it has gone further elsewhere, the player still wants it.
                return resign(player, game_id) if resigned and game.seq == end else game
        # With no lock held, since it replays the game.
        game_id = _branch(player, game, seq, moves)


def _count_stored(game: Game, seq: int, moves: Sequence[OfflineMove]) -> int:
    log = game.secret_log(range(seq, seq + len(moves)))
    differing = (n for n, logged in enumerate(log) if logged.action != str(moves[n].action))
    return next(differing, len(log))


def _play(player: Player, game: Game, moves: Sequence[OfflineMove]) -> None:
    for move in moves:
        if move.hint:
            player.spend_quota(quota.HINT, game)
            count_hint(game, str(move.hint))
        play_next(player, game, move.action, move.think_ms, move.input)
    if moves and not game.offline:
        game.offline = True
        game.save(update_fields=["offline"])


def _branch(player: Player, game: Game, seq: int, moves: Sequence[OfflineMove]) -> str:
    """The id of the game in which these moves follow this one's first `seq` actions."""
    branch_id = id_from(game.public_id, seq, str(moves[0].action))
    with suppress(NotFound):
        return own_game(player, branch_id).public_id
    _check_legal(game, seq, moves)
    kind = Kind.PRACTICE if game.kind == Kind.PRACTICE else Kind.COPY
    # Another tab may be sending the same actions.
    with suppress(IntegrityError):
        play_on(player, game, seq, kind, branch_id)
    return branch_id


def _check_legal(game: Game, seq: int, moves: Sequence[OfflineMove]) -> None:
    """First, so that a refusal leaves no branch behind."""
    start = game.secret_state_before(seq)
    actions = [move.action for move in game.secret_log(range(start.seq, seq))]
    try:
        in_subprocess(unfold, start, [*actions, *(str(move.action) for move in moves)])
    except RefusedRecord as error:
        raise error.cause from None
