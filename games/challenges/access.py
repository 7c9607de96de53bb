"""The only ways from a request to a challenge. One that has not opened does not exist yet."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.challenges.models import Challenge, Entry
from games.play.errors import NotFound
from games.play.formats import Kind
from games.play.ids import is_id


def opened_challenges() -> QuerySet[Challenge]:
    opened = Challenge.objects.filter(opens_at__lte=timezone.now())
    return opened.select_related("deal", "host", "rematch")


def find_challenge(challenge_id: str) -> Challenge:
    """The challenge with this id, from the moment it opens, for good."""
    if is_id(challenge_id):
        for challenge in opened_challenges().filter(public_id=challenge_id):
            return challenge
    raise NotFound("There is no such challenge.")


def challenges_of(user: User) -> QuerySet[Challenge]:
    """The friend challenges that the user made or entered, latest first. None is withdrawn."""
    entered = Entry.objects.filter(player=user).values("challenge")
    theirs = opened_challenges().filter(Q(host=user) | Q(pk__in=entered), kind=Kind.FRIENDS)
    return theirs.filter(withdrawn=False).order_by("-opens_at", "-pk")


def challenges_and_rematches_of(user: User) -> QuerySet[Challenge]:
    """With the open rematches that await the user, even after one that they missed."""
    theirs = challenges_of(user).order_by()
    called = Q(pk__in=theirs.values("rematch")) | Q(pk__in=theirs.values("rematch__rematch"))
    listed = Q(pk__in=theirs.values("pk")) | called & Q(closes_at__gt=timezone.now())
    return opened_challenges().filter(listed).order_by("-opens_at", "-pk")
