"""Making challenges. One between friends is unlisted, and open to whoever has the link."""

from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.challenges.access import challenges_of
from games.challenges.actions.boards import board_changed
from games.challenges.errors import Closed, Entered, NoRematch, NotHost, NotReady, TooManyChallenges
from games.challenges.models import Challenge, SpareDeal
from games.challenges.spares import SparePool
from games.engine import Rules
from games.play.actions.starting import create_deal
from games.play.daily_limits import check_daily_allowance
from games.play.formats import Kind
from games.play.models import Deal
from games.play.players import Player
from games.results.jobs import HOUSE

DEFAULT_HOURS = 24
MAX_HOURS = 168
PER_PLAYER_PER_DAY = 20
TIME_TO_FINISH = timedelta(hours=2)


@transaction.atomic
def add_spare(pool: SparePool, seed: str, solution: str) -> None:
    deal = create_deal(pool.rules, pool.suits, seed, sealed=True)
    SpareDeal.objects.create(deal=deal, secret_line=solution, for_dailies=pool.for_dailies)


def discard_spares() -> int:
    """Every sealed deal that has not been dealt, whether or not it is still in a pool."""
    _, counts = Deal.objects.filter(sealed=True, challenge=None, games=None).delete()
    return counts.get(Deal._meta.label, 0)


@transaction.atomic
def create_challenge(
    pool: SparePool,
    opens_at: datetime,
    length: timedelta,
    day: date | None = None,
    host: User | None = None,
    name: str = "",
) -> Challenge:
    """On the pool's oldest spare. Rolling back puts that back."""
    spare = pool.spares.select_for_update(of=["self"]).order_by("pk").first()
    if spare is None:
        raise NotReady
    SpareDeal.objects.filter(pk=spare.pk).delete()
    HOUSE.add(spare.deal_id)
    return Challenge.objects.create(
        kind=Kind.DAILY if pool.for_dailies else Kind.FRIENDS,
        deal=spare.deal,
        secret_line=spare.secret_line,
        date=day,
        host=host,
        name=name,
        suits=pool.suits,
        opens_at=opens_at,
        closes_at=opens_at + length,
        settles_at=opens_at + length + TIME_TO_FINISH,
    )


@transaction.atomic
def host_challenge(
    host: User, rules: Rules, suits: int, hours: int = DEFAULT_HOURS, name: str = ""
) -> Challenge:
    Player(host).check_not_suspended()
    host.lock_and_reread()
    hosted = Challenge.objects.filter(host=host)
    check_daily_allowance(hosted, "opens_at", PER_PLAYER_PER_DAY, TooManyChallenges)
    pool = SparePool(rules, suits, for_dailies=False)
    return create_challenge(pool, timezone.now(), timedelta(hours=hours), host=host, name=name)


@transaction.atomic
def rematch(challenge: Challenge, user: User) -> tuple[Challenge, bool]:
    """A new deal on the same terms, and whether it is new.

    All who ask get the same one, unless it closed without them: then they get its own rematch.
    """
    if not challenges_of(user).filter(pk=challenge.pk).exists():
        raise NoRematch
    user.lock()
    locked = Challenge.objects.select_for_update(no_key=True)
    last = locked.get(pk=challenge.pk)
    while called := last.rematch:
        if called.is_open or called.entries.filter(player=user).exists():
            return called, False
        last = locked.get(pk=called.pk)
    hours = (challenge.closes_at - challenge.opens_at) // timedelta(hours=1)
    rules = Rules(challenge.deal.rules)
    last.rematch = host_challenge(user, rules, challenge.suits, hours, challenge.name)
    last.save(update_fields=["rematch"])
    board_changed(last.pk)
    return last.rematch, True


@transaction.atomic
def withdraw(challenge: Challenge, user: User) -> None:
    """Its row stays, for the host's own game and their daily allowance. Safe to repeat."""
    if challenge.host != user:
        raise NotHost
    # With the challenge whose rematch it is, if any, which can then have another.
    both = Challenge.objects.filter(Q(pk=challenge.pk) | Q(rematch=challenge)).order_by("pk")
    *earlier, locked = both.select_for_update(no_key=True)
    if objection := objection_to_withdrawing(locked):
        raise objection
    Challenge.objects.filter(pk=locked.pk).update(withdrawn=True, name="")
    Challenge.objects.filter(rematch=locked).update(rematch=None)
    board_changed(locked.pk, *(original.pk for original in earlier))


def objection_to_withdrawing(challenge: Challenge) -> Closed | Entered | None:
    if not (challenge.is_open or challenge.withdrawn):
        return Closed("This challenge has already closed.")
    return Entered() if challenge.entries.exclude(player=challenge.host).exists() else None
