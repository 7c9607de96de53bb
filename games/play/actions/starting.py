"""Making deals, and starting games on them."""

from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games.engine import Cards, Command, Record, Rules, shuffle
from games.engine.cards import format_cards
from games.play import vault
from games.play.actions.playing import store
from games.play.errors import MAX_ACTIONS, NoSuchPosition, TooLong
from games.play.formats import Kind
from games.play.ids import random_text
from games.play.models import Deal, Game, Move
from games.play.players import Player

_PRACTICE_SEED_LENGTH = 8


def create_deal(
    rules: Rules, suits: int, seed: str = "", cards: Cards = (), *, sealed: bool = False
) -> Deal:
    """Store the given cards, or else those that the seed deals."""
    return Deal.objects.create(
        rules=rules.value,
        suits=suits,
        secret_seed=seed,
        secret_cards=format_cards(cards or shuffle(seed, suits)),
        sealed=sealed,
    )


def start_game(player: Player, kind: Kind, deal: Deal, ends_at: datetime | None = None) -> Game:
    """Call within a transaction."""
    # Under the lock, or the account could be deleted or suspended under the new game.
    Player(player.user and player.user.lock_and_reread()).check_not_suspended()
    now = timezone.now()
    game = Game(
        kind=kind,
        deal=deal,
        player=player.user,
        guest=player.guest,
        started_at=now,
        last_action_at=now,
        ends_at=ends_at,
    )
    game.keep(deal.secret_record.start())
    game.save()
    return game


@transaction.atomic
def start_practice(
    player: Player, rules: Rules, suits: int, seed: str = "", cards: Cards = ()
) -> Game:
    """With neither a seed nor cards, the seed is random."""
    if not seed and not cards:
        seed = random_text(_PRACTICE_SEED_LENGTH)
    return start_game(player, Kind.PRACTICE, create_deal(rules, suits, seed, cards))


def play_on(player: Player, game: Game, seq: int | None = None) -> Game:
    """A copy of `game` as it stood at `seq`, or at its end."""
    record = vault.record_of(game, player)
    if seq is not None and seq > len(record.actions):
        raise NoSuchPosition(f"This game has only {len(record.actions)} actions.")
    return start_copy(player, replace(record, actions=record.actions[:seq]))


def start_copy(player: Player, record: Record) -> Game:
    """The record's actions become the start of the game's log, which can so still rebuild it."""
    if len(record.actions) > MAX_ACTIONS:
        raise TooLong
    states = record.states()
    state, moves = next(states), []
    for action, after in zip(record.actions, states, strict=True):
        moves.append(Move(seq=state.seq, action=action, revealed=after.shows_more_than(state)))
        state = after

    with transaction.atomic():
        deal = create_deal(record.rules, record.suits, record.seed or "", record.cards)
        game = start_game(player, Kind.COPY, deal)
        for move in moves:
            move.game, move.at = game, game.started_at
        Move.secret_rows.bulk_create(moves)
        game.inherited = state.seq
        game.undos_used = record.actions.count(Command.UNDO)
        game.save(update_fields=["inherited"])
        store(game, state, game.started_at)
    return game
