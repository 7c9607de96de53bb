"""Notes the device and network that open a ranked game, as keyed hashes. Moves pay nothing."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from rest_framework.request import Request

from accounts.models import User
from games.challenges.actions.entering import enter
from games.challenges.models import Challenge, Entry
from games.fairplay.models import Trace
from games.play.models import Game
from plumbing.addresses import address_of
from plumbing.cookies import set_private_cookie
from plumbing.pacing import delete_some

TRACES_KEPT = timedelta(days=90)
DEVICE_COOKIE = "device"
# A script that drops its cookie is a new device each time.
_TRACES_PER_ENTRY = 20


@dataclass(frozen=True)
class Visit:
    device: str
    address: str

    @classmethod
    def of(cls, request: HttpRequest | Request) -> "Visit":
        device = request.COOKIES.get(DEVICE_COOKIE) or secrets.token_hex(16)
        return cls(device, address_of(request))

    def remember(self, response: HttpResponse) -> None:
        set_private_cookie(response, DEVICE_COOKIE, self.device, TRACES_KEPT)


def enter_traced(challenge: Challenge, user: User, visit: Visit) -> tuple[Game, bool]:
    """The only way into a challenge, so that no route can leave the trace out."""
    game, created = enter(challenge, user, visit.address)
    leave_trace(game.entry, visit)
    return game, created


def leave_trace(entry: Entry, visit: Visit) -> None:
    if entry.traces.count() >= _TRACES_PER_ENTRY:
        return
    seen = {Trace.Kind.DEVICE: visit.device, Trace.Kind.NETWORK: visit.address}
    now = timezone.now()
    Trace.objects.bulk_create(
        (
            Trace(entry=entry, kind=kind, digest=_digest(kind, value), at=now)
            for kind, value in seen.items()
            if value
        ),
        ignore_conflicts=True,
    )


def forget_old_traces() -> bool:
    return delete_some(Trace.objects.filter(at__lt=timezone.now() - TRACES_KEPT))


def _digest(kind: str, value: str) -> str:
    return salted_hmac(f"spider.trace.{kind}", value, algorithm="sha256").hexdigest()[:32]
