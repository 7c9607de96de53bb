"""Challenges between friends: unlisted, and open to whoever has the link."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.challenges.access import opened_challenges
from games.challenges.actions import create_challenge
from games.challenges.errors import NoRematch, TooManyChallenges
from games.challenges.models import Challenge, Entry
from games.challenges.spares import Shelf
from games.engine import Rules
from games.play.allowance import check_daily_allowance
from games.play.players import Player

DEFAULT_HOURS = 24
MAX_HOURS = 168
PER_PLAYER_PER_DAY = 20


def challenges_of(user: User) -> QuerySet[Challenge]:
    """The friend challenges that the user made or entered, latest first."""
    entered = Entry.objects.filter(player=user).values("challenge")
    theirs = opened_challenges().filter(Q(host=user) | Q(pk__in=entered), date=None)
    return theirs.order_by("-opens_at", "-pk")


@transaction.atomic
def host_challenge(host: User, rules: Rules, suits: int, hours: int = DEFAULT_HOURS) -> Challenge:
    Player(host).check_not_suspended()
    host.lock()
    hosted = Challenge.objects.filter(host=host)
    check_daily_allowance(hosted, "opens_at", PER_PLAYER_PER_DAY, TooManyChallenges)
    shelf = Shelf(rules, suits, for_dailies=False)
    return create_challenge(shelf, timezone.now(), timedelta(hours=hours), host=host)


@transaction.atomic
def rematch(challenge: Challenge, user: User) -> tuple[Challenge, bool]:
    """A new deal on the same terms, and whether it is new: all who ask get the same one."""
    if not challenges_of(user).filter(pk=challenge.pk).exists():
        raise NoRematch
    user.lock()
    original = Challenge.objects.select_for_update(no_key=True).get(pk=challenge.pk)
    if original.rematch:
        return original.rematch, False
    hours = (challenge.closes_at - challenge.opens_at) // timedelta(hours=1)
    original.rematch = host_challenge(user, Rules(challenge.deal.rules), challenge.suits, hours)
    original.save(update_fields=["rematch"])
    return original.rematch, True
