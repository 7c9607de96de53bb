"""Who is playing: an account, or a guest known only by a key."""

from dataclasses import dataclass, field

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from accounts.models import User
from games.play import quota
from games.play.errors import QuotaReached, Suspended
from games.play.models import DeletedGame, Game, GameQuerySet
from plumbing.limits import Limit

_ACCOUNT_QUOTA = _(
    "That would pass the limit of %(moves)s moves a day in free play and rated games. "
    "It starts again at midnight UTC. You can still play dailies and challenges."
)
_NETWORK_QUOTA = _(
    "That would pass the limit of %(moves)s moves a day in free play and rated games, for all the "
    "players on your network. Continue on another network, or after midnight UTC."
)
_NETWORK_RANKED_QUOTA = _(
    "That would pass the limit of %(moves)s moves a day in dailies and challenges, for all the "
    "players on your network. Continue on another network, or after midnight UTC."
)
_GUEST_QUOTA = _(
    "That would pass the limit of %(moves)s moves a day for the guests on your network. New games "
    "and opened files count too. Log in or sign up to continue, or come back after midnight UTC."
)


@dataclass(frozen=True)
class Player:
    user: User | None = None
    guest: str = ""
    # Anyone can be any number of guests or accounts, so those at one address share its quotas.
    address: str = field(default="", compare=False)

    @property
    def games(self) -> GameQuerySet:
        if self.user:
            return Game.objects.filter(player=self.user)
        return Game.objects.of_guests().filter(guest=self.guest)

    @property
    def deleted_games(self) -> QuerySet[DeletedGame]:
        return DeletedGame.objects.filter(player=self.user, guest="" if self.user else self.guest)

    def check_not_suspended(self) -> None:
        if self.user and self.user.suspended:
            raise Suspended

    def spend_quota(self, actions: int, game: Game | None = None) -> None:
        """`game` is the one that they are stored in, if that may be ranked."""
        if not self.user:
            if wait := quota.ACTIONS.spend_from(self.address, actions):
                raise _over_quota(_GUEST_QUOTA, quota.ACTIONS.per_address, wait)
        elif game and quota.counts_as_ranked(game):
            self._spend_for_network(quota.NETWORK_RANKED, actions, _NETWORK_RANKED_QUOTA)
        elif wait := quota.ACTIONS.spend_as(self.user.pk, actions):
            raise _over_quota(_ACCOUNT_QUOTA, quota.ACTIONS.per_account, wait)
        else:
            self._spend_for_network(quota.NETWORK_ACTIONS, actions, _NETWORK_QUOTA)

    def _spend_for_network(self, limit: Limit, actions: int, words: StrPromise) -> None:
        # Without an address, it is the site itself that plays.
        if self.address and (wait := limit.spend_from(self.address, actions)):
            raise _over_quota(words, limit.per_address, wait)

    def owns(self, game: Game) -> bool:
        if self.user:
            return game.player_id == self.user.pk
        return bool(self.guest) and game.guest == self.guest


def _over_quota(words: StrPromise, moves: int, wait: int) -> QuotaReached:
    return QuotaReached(words % {"moves": intcomma(moves)}, wait)
