"""Backstage: what heavy requests and chores work on, and how far the chores have got."""

import secrets
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import F
from django.test import override_settings

from accounts.models import Token, User
from accounts.sessions import SessionStore
from games.api.callers import GUEST_KEY
from games.challenges.models import Challenge
from games.engine import Rules, parse_action
from games.fairplay.models import Assessment
from games.play.actions.deleting import GUEST_KEPT
from games.play.actions.playing import act
from games.play.actions.starting import start_practice
from games.play.ids import new_id
from games.play.models import Game
from games.play.players import Player
from games.standings.actions import dailies_to_add_up
from tests.harness.bulk import copy_log, insert_copies
from tests.harness.players import SEED, SUITS

# PostgreSQL slows down when one transaction updates one row many times.
_ACTIONS_A_COMMIT = 200


def make_member(password: str) -> tuple[str, str]:
    """An account with a confirmed email address. Returns its name and that address."""
    name = secrets.token_hex(6)
    user = User.objects.create_user(name, f"{name}@example.invalid", password)
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    return name, user.email


def play_as_guest(line: list[str]) -> tuple[str, str]:
    """Returns the game's id and the guest's session key."""
    session = SessionStore()
    session[GUEST_KEY] = new_id()
    session.create()
    return _play(Player(guest=session[GUEST_KEY]), line).public_id, session.session_key


def make_veteran(password: str, line: list[str], games: int) -> tuple[str, range]:
    """An account that has played `line` so many times. Returns its token and its games' keys."""
    user = User.objects.create_user(secrets.token_hex(6), password=password)
    first = _play(Player(user), line)
    keys = [first.pk, *_clone(first, games - 1)]
    return Token.objects.issue(user), range(first.pk, keys[-1] + 1)


@transaction.atomic
def abandon_clones(game_id: str, count: int) -> range:
    """Clones of a guest's game, left long enough ago to be purged. Returns their keys."""
    game, age = Game.objects.get(public_id=game_id), GUEST_KEPT + timedelta(days=1)
    game.guest = new_id()
    game.started_at -= age
    game.last_action_at -= age
    # One log is aged and put back, which is far less work than aging every clone's.
    game.secret_moves.update(at=F("at") - age)
    keys = _clone(game, count)
    game.secret_moves.update(at=F("at") + age)
    return range(keys[0], keys[-1] + 1)


def games_left(keys: range) -> int:
    return Game.objects.filter(pk__gte=keys.start, pk__lt=keys.stop).count()


def is_settled(challenge_id: str) -> bool:
    return Challenge.objects.get(public_id=challenge_id).is_settled


def is_added_up(challenge_id: str) -> bool:
    return (
        is_settled(challenge_id) and not dailies_to_add_up().filter(public_id=challenge_id).exists()
    )


def count_assessed(challenge_id: str) -> int:
    final = Assessment.objects.filter(stage=Assessment.Stage.FINAL)
    return final.filter(result__entry__challenge__public_id=challenge_id).count()


@override_settings(SPIDER_RATE_LIMITS=False)
def _play(player: Player, line: list[str]) -> Game:
    """Through the site's own actions, so that the game has every row that a real one would."""
    game = start_practice(player, Rules.CLASSIC, SUITS, SEED)
    for start in range(0, len(line), _ACTIONS_A_COMMIT):
        with transaction.atomic():
            for seq, action in enumerate(line[start : start + _ACTIONS_A_COMMIT], start):
                game = act(player, game.public_id, seq, parse_action(action), 3000, "drag")
    return game


@transaction.atomic
def _clone(game: Game, count: int) -> list[int]:
    deals = insert_copies(game.deal, (), [()] * count)
    keys = insert_copies(game, ("public_id", "deal_id"), ((new_id(), deal) for deal in deals))
    if keys:
        copy_log(game, keys[0], keys[-1])
    return keys
