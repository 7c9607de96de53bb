"""Every write to a game: lock, validate, write."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.engine import Action, Cards, Command, Rules, Status, position, shuffle, suggest
from games.engine.cards import format_cards
from games.engine.errors import GameOver
from games.play.access import own_game
from games.play.errors import MAX_ACTIONS, Stale, TooLong
from games.play.ids import random_text
from games.play.models import Deal, Game, Hint, Move
from games.play.players import Player
from games.play.signals import game_ended
from plumbing.writes import inserter, updater

_PRACTICE_SEED_LENGTH = 8
_HINT_ATTEMPTS = 3
_DELETE_BATCH = 500
_CHANGING_FIELDS = (
    "status",
    "seq",
    "score",
    "snapshot",
    "undos_used",
    "last_action_at",
    "ended_at",
)
_insert_move = inserter(Move)
_update_game = updater(Game, _CHANGING_FIELDS)


def create_deal(
    rules: Rules, suits: int, seed: str = "", cards: Cards = (), *, sealed: bool = False
) -> Deal:
    """Store the given cards, or else those that the seed deals."""
    return Deal.objects.create(
        rules=rules.value,
        suits=suits,
        seed=seed,
        cards=format_cards(cards or shuffle(seed, suits)),
        sealed=sealed,
    )


def start_game(player: Player, deal: Deal, ends_at: datetime | None = None) -> Game:
    player.check_not_suspended()
    now = timezone.now()
    game = Game(
        deal=deal,
        player=player.user,
        guest=player.guest,
        started_at=now,
        last_action_at=now,
        ends_at=ends_at,
    )
    game.state = deal.opening()
    game.save()
    return game


@transaction.atomic
def start_practice(
    player: Player, rules: Rules, suits: int, seed: str = "", cards: Cards = ()
) -> Game:
    """With neither a seed nor cards, the seed is random."""
    if player.user:
        # Or the account could be deleted under the new game.
        player.user.lock_and_reread()
    if not seed and not cards:
        seed = random_text(_PRACTICE_SEED_LENGTH)
    return start_game(player, create_deal(rules, suits, seed, cards))


@transaction.atomic
def act(
    player: Player,
    game_id: str,
    seq: int,
    action: Action,
    think_ms: int | None = None,
    input_method: str = "",
) -> Game:
    """Apply the action that the player chose at `seq`, exactly once however often it is sent."""
    game = own_game(player, game_id, lock=True)
    if seq != game.seq:
        if game.moves.filter(seq=seq, action=str(action)).exists():
            return game
        raise Stale(game)
    player.check_not_suspended()
    if seq >= MAX_ACTIONS and not game.is_over:
        raise TooLong

    before = game.state
    game.state = after = before.apply(action)
    game.last_action_at = timezone.now()
    if action is Command.UNDO:
        game.undos_used += 1
    if game.is_over:
        game.ended_at = game.last_action_at
    move = Move(
        game_id=game.pk,
        seq=seq,
        action=str(action),
        at=game.last_action_at,
        revealed=after.shows_more_than(before),
        think_ms=think_ms,
        input=input_method,
    )
    _insert_move(move)
    _save(game)
    return game


def take_hint(player: Player, game_id: str) -> Hint:
    """Planning takes far longer than a move, so it never holds the lock."""
    player.check_not_suspended()
    for _ in range(_HINT_ATTEMPTS):
        hint = _plan_hint(own_game(player, game_id))
        with transaction.atomic():
            game = own_game(player, game_id, lock=True)
            if game.seq == hint.seq and not game.is_over:
                return _count_hint(game, hint)
    raise Stale(game)


def _count_hint(game: Game, planned: Hint) -> Hint:
    hint, is_new = game.hints.get_or_create(seq=planned.seq, defaults={"action": planned.action})
    if is_new:
        game.hints_used += 1
        game.save(update_fields=["hints_used"])
    return hint


def _plan_hint(game: Game) -> Hint:
    if game.is_over:
        raise GameOver
    given = game.hints.filter(seq=game.seq).first()
    return given or Hint(seq=game.seq, action=str(suggest(position(game.state)) or ""))


@transaction.atomic
def resign(player: Player, game_id: str) -> Game:
    game = own_game(player, game_id, lock=True)
    if not game.is_over:
        game.state = game.state.end(Status.RESIGNED)
        game.ended_at = timezone.now()
        _save(game)
    return game


@transaction.atomic
def expire(game_pk: int) -> None:
    """Waits for a move in progress, and lets none follow."""
    game = Game.objects.select_for_update().get(pk=game_pk)
    if not game.is_over:
        game.expire()
        _save(game)


def delete_practice(games: QuerySet[Game]) -> None:
    """With their deals, for a practice game has its deal to itself. Call within a transaction."""
    deals = list(games.select_for_update().values_list("deal", flat=True))
    for start in range(0, len(deals), _DELETE_BATCH):
        batch = deals[start : start + _DELETE_BATCH]
        Game.objects.filter(deal__in=batch).delete()
        Deal.objects.filter(pk__in=batch).delete()


def _save(game: Game) -> None:
    """Store a game that was still being played when it was locked."""
    _update_game(game)
    if game.is_over:
        game_ended.send(Game, game=game)
