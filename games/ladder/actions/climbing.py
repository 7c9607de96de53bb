"""Starting ladder games, and ending those that were left. Every deal that is dealt counts."""

from collections.abc import Iterator

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.challenges.actions.results import add_entry
from games.challenges.models import Entry
from games.engine import Rules
from games.ladder.models import Bout
from games.play import quota
from games.play.actions.playing import expire
from games.play.actions.starting import create_deal, start_game
from games.play.formats import Kind
from games.play.ids import new_sealed_seed
from games.play.models import Game
from games.play.players import Player
from plumbing.resilience import carrying_on


@transaction.atomic
def climb(user: User, suits: int, address: str = "") -> tuple[Game, bool]:
    """The user's one unfinished game in that suit count, and whether it started just now."""
    user.lock()
    unfinished = Bout.objects.unfinished().filter(player=user, suits=suits)
    for game_pk in unfinished.values_list("entry__game", flat=True):
        expire(game_pk, only_overdue=True)
        if game := Game.objects.filter(pk=game_pk, ended_at=None).select_related("deal").first():
            return game, False
    deal = create_deal(Rules.CLASSIC, suits, new_sealed_seed(), sealed=True)
    player = Player(user, address=address)
    game = start_game(player, Kind.LADDER, deal)
    player.spend_quota(quota.HOUSE_GAMES)
    Bout.objects.create(entry=add_entry(game, user, None), player=user, suits=suits)
    return game, True


def expiring_bouts() -> Iterator[None]:
    overdue = Bout.objects.unfinished().filter(entry__game__ends_at__lte=timezone.now())
    for game_pk in list(overdue.values_list("entry__game", flat=True)):
        with carrying_on(f"expiring game {game_pk}"):
            expire(game_pk, only_overdue=True)
        yield


@transaction.atomic
def annul_unfinished_bouts() -> int:
    """After a restore: each may have ended since the backup, and shown all its cards."""
    pks = list(Bout.objects.unfinished().values_list("pk", flat=True))
    for entry in Entry.objects.filter(pk__in=pks):
        Bout.objects.filter(pk=entry.pk).update(annulled=True)
        Entry.objects.filter(pk=entry.pk).update(eligible=False)
        expire(entry.game_id)
    return len(pks)


def retry_unplayed_bouts() -> None:
    """Those on which the house failed. An upgrade may have mended it."""
    unplayed = list(Bout.objects.filter(house=[]).values_list("pk", flat=True))
    Bout.objects.filter(pk__in=unplayed).update(house=None)


def forget_bouts(user: User) -> None:
    """Call as an account is deleted. No other player's rating rests on them."""
    Entry.objects.filter(player=user, challenge=None).delete()
