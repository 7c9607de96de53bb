"""Which accounts share a device or a network, going by their traces."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Q, QuerySet

from accounts.models import User
from games.challenges.models import Entry
from games.fairplay.models import Trace
from games.fairplay.signals.log import Reading

LINKS_SHOWN = 20


@dataclass(frozen=True)
class Link:
    username: str | None  # None for deleted accounts
    kind: str
    games: int


def links_of(user: User) -> list[Link]:
    """Context for a reviewer, devices first. Families and clubs share networks."""
    theirs = Trace.objects.filter(entry__player=user)
    shared = Trace.objects.filter(digest__in=theirs.values("digest")).exclude(entry__player=user)
    counted = shared.values_list("entry__player__username", "kind").annotate(
        games=Count("entry", distinct=True)
    )
    return [Link(*row) for row in counted.order_by("kind", "-games")[:LINKS_SHOWN]]


def linked_account(entry: Entry) -> Reading:
    """Fires if an account that shares a device with this one opened the same deal first."""
    shared = _on_shared_devices(entry)
    scouts = Entry.objects.filter(
        Q(pk__in=shared.values("entry")) | Q(player__in=shared.values("entry__player")),
        challenge=entry.challenge_id,
        game__started_at__lt=entry.game.started_at,
    )
    scout = scouts.select_related("game").order_by("game__started_at").first()
    if scout is None:
        return Reading(False, 0, "No account on the same device opened this deal first.")
    minutes = (entry.game.started_at - scout.game.started_at) // timedelta(minutes=1)
    sentence = (
        f"An account that shares a device with this one opened the same deal {minutes:,} "
        f"minute{'' if minutes == 1 else 's'} earlier, and made {scout.game.seq:,} actions."
    )
    return Reading(True, minutes, sentence, source=scout.pk)


def return_after_bar(entry: Entry) -> Reading:
    trace = _on_shared_devices(entry).filter(left_barred=True).first()
    if trace is None:
        return Reading(False, 0, "No barred account was deleted on this device.")
    sentence = "This device was used by an account that was deleted while barred or suspended."
    return Reading(True, 1, sentence, source=trace.entry_id)


def _on_shared_devices(entry: Entry) -> QuerySet[Trace]:
    """Other people's traces from any device that this entry's player has used."""
    own = Q(entry__player=entry.player_id) if entry.player_id else Q(entry=entry)
    devices = Trace.objects.filter(own, kind=Trace.Kind.DEVICE).values("digest")
    return Trace.objects.filter(digest__in=devices).exclude(own)
