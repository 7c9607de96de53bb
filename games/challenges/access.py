"""The only ways from a request to a challenge. One that has not opened does not exist yet."""

from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from games.challenges.models import Challenge
from games.play.ids import is_id


def opened_challenges() -> QuerySet[Challenge]:
    opened = Challenge.objects.filter(opens_at__lte=timezone.now())
    return opened.select_related("deal", "host", "rematch")


def find_challenge(challenge_id: str) -> Challenge:
    """The challenge with this id, from the moment it opens, for good."""
    if is_id(challenge_id):
        for challenge in opened_challenges().filter(public_id=challenge_id):
            return challenge
    raise Http404("There is no such challenge.")
