"""Practice games that start part way through a record."""

from dataclasses import replace

from django.db import transaction

from games.engine import Command, Record
from games.play.actions import start_practice
from games.play.errors import MAX_ACTIONS, NoSuchPosition, TooLong
from games.play.history import record_of
from games.play.models import Game, Move
from games.play.players import Player


def play_on(player: Player, game: Game, seq: int | None = None) -> Game:
    """A practice copy of `game` as it stood at `seq`, or at its end. Never of a sealed deal."""
    record = record_of(game)
    if seq is not None and seq > len(record.actions):
        raise NoSuchPosition(f"This game has only {len(record.actions)} actions.")
    return start_from_record(player, replace(record, actions=record.actions[:seq]))


def start_from_record(player: Player, record: Record) -> Game:
    """The record's actions become the start of the game's log, which can so still rebuild it."""
    if len(record.actions) > MAX_ACTIONS:
        raise TooLong
    states = record.states()
    state, moves = next(states), []
    for action, after in zip(record.actions, states, strict=True):
        moves.append(Move(seq=state.seq, action=action, revealed=after.shows_more_than(state)))
        state = after

    with transaction.atomic():
        game = start_practice(player, record.rules, record.suits, record.seed or "", record.cards)
        for move in moves:
            move.game, move.at = game, game.started_at
        Move.objects.bulk_create(moves)
        game.state = state
        game.inherited = state.seq
        game.undos_used = record.actions.count(Command.UNDO)
        game.ended_at = game.started_at if game.is_over else None
        game.save()
    return game
