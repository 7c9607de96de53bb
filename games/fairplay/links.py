"""Which accounts share a device or a network, going by their traces."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Q, QuerySet

from accounts.models import User
from games.fairplay.models import Signal, Trace
from games.fairplay.signals.log import Reading
from games.results.models import Result

LINKS_SHOWN = 20


@dataclass(frozen=True)
class LinkedAccount:
    username: str | None  # None for deleted accounts
    kind: str
    games: int


def links_of(user: User) -> list[LinkedAccount]:
    """Context for a reviewer, devices first. Families and clubs share networks."""
    theirs = Trace.objects.filter(result__player=user)
    shared = Trace.objects.filter(digest__in=theirs.values("digest")).exclude(result__player=user)
    counted = shared.values_list("result__player__username", "kind").annotate(
        games=Count("result", distinct=True)
    )
    return [LinkedAccount(*row) for row in counted.order_by("kind", "-games")[:LINKS_SHOWN]]


def linked_account(result: Result) -> Reading:
    """Fires if an account that shares a device with this one opened the same deal first."""
    shared = _on_shared_devices(result)
    scouts = Result.objects.filter(
        Q(pk__in=shared.values("result")) | Q(player__in=shared.values("result__player")),
        entry__challenge=result.entry.challenge_id,
        game__started_at__lt=result.game.started_at,
    )
    scout = scouts.select_related("game").order_by("game__started_at").first()
    if scout is None:
        return Reading(False, 0, "No account on the same device opened this deal first.")
    minutes = (result.game.started_at - scout.game.started_at) // timedelta(minutes=1)
    sentence = (
        f"An account that shares a device with this one opened the same deal {minutes:,} "
        f"minute{'' if minutes == 1 else 's'} earlier, and made {scout.game.seq:,} moves."
    )
    return Reading(True, minutes, sentence, source=scout.pk)


def return_after_bar(result: Result) -> Reading | None:
    """Said once: the same device in a later game is not new evidence."""
    earlier = Signal.objects.filter(kind=Signal.Kind.RETURNED, result__player=result.player_id)
    if not result.player_id or earlier.exists():
        return None
    trace = _on_shared_devices(result).filter(left_barred=True).first()
    if trace is None:
        return Reading(False, 0, "No barred account was deleted on this device.")
    sentence = "This device was used by an account that was deleted while barred or suspended."
    return Reading(True, 1, sentence, source=trace.result_id)


def _on_shared_devices(result: Result) -> QuerySet[Trace]:
    """Other people's traces from any device that this result's player has used."""
    own = Q(result__player=result.player_id) if result.player_id else Q(result=result)
    devices = Trace.objects.filter(own, kind=Trace.Kind.DEVICE).values("digest")
    return Trace.objects.filter(digest__in=devices).exclude(own)
