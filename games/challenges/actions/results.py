"""What changes a board: lock, validate, write, then notify after commit.

Locks are taken in one order, player, game, entry, challenge, so that none of this can deadlock.
"""

import logging
from collections.abc import Collection, Iterator
from functools import partial

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.challenges.bands import band_of, with_band
from games.challenges.boards import BoardName
from games.challenges.events import entrant_changed
from games.challenges.live.relay import relay
from games.challenges.live.subjects import topic_of
from games.challenges.models import Band, Challenge, Entry
from games.play.actions.playing import expire, unseal
from games.play.models import Game
from plumbing.resilience import carrying_on

logger = logging.getLogger(__name__)


def add_entry(game: Game, user: User, challenge: Challenge | None) -> Entry:
    """Call in the transaction that starts the game."""
    # Read under the lock, so that a bar given at this moment misses no entry.
    user = user.lock_and_reread()
    return Entry.objects.create(
        challenge=challenge, player=user, game=game, eligible=not user.barred, bot=user.bot
    )


def record_result(game: Game, **kwargs: object) -> None:
    """Receives `game_ended`, so a result is stored together with its last move or not at all."""
    if not game.has_entry:
        return
    entries = Entry.objects.select_related("challenge").select_for_update(of=["self"])
    entry = entries.get(game=game)
    entry.take_result(game)
    entry.save()
    if entry.challenge is None:
        return
    board_changed(entry.challenge.pk)
    if entry.eligible:
        _count_in(entry)
    if entry.player_id and entry.challenge.is_daily:
        entrant_changed.send(Entry, player=entry.player_id)


@transaction.atomic
def set_eligible(entry_pks: Collection[int], eligible: bool) -> list[int]:
    """Take one player's entries off their boards, or put them back. Streaks and standings follow.

    Returns those that changed. A bar can cover thousands, so no statement is run once for each.
    """
    differing = Entry.objects.filter(pk__in=entry_pks).exclude(eligible=eligible).order_by("pk")
    changing = list(differing.select_for_update().values_list("pk", flat=True))
    Entry.objects.filter(pk__in=changing).update(eligible=eligible)
    ended = Entry.objects.filter(pk__in=changing, challenge__isnull=False).exclude(ended_at=None)
    boards = Challenge.objects.filter(pk__in=ended.values("challenge")).order_by("pk")
    board_changed(*boards.select_for_update(no_key=True).values_list("pk", flat=True))

    # A game that ended while it was off its board may be the first of its band.
    unbanded = with_band(ended).filter(band=None)
    Band.objects.bulk_create(Band(challenge_id=e.challenge_id, **band_of(e)) for e in unbanded)
    change = 1 if eligible else -1
    for name in BoardName:
        bands = Band.objects.filter(pk__in=with_band(ended.filter(name.holds)).values("band"))
        bands.update(**{name.value: F(name.value) + change})
    for player in ended.exclude(player=None).values_list("player", flat=True)[:1]:
        entrant_changed.send(Entry, player=player)
    return changing


@transaction.atomic
def anonymise_entries(user: User) -> None:
    """For an account that is being deleted."""
    entries = list(user.entries.select_for_update().values_list("pk", flat=True))
    # The deletion also writes to the challenges they hosted, so all are locked in one order.
    live = user.entries.filter(challenge__settled_at=None).values("challenge")
    named = Q(host=user) | Q(pk__in=_rematches_named_after(Challenge.objects.filter(host=user)))
    touched = Challenge.objects.filter(named | Q(pk__in=live)).order_by("pk")
    list(touched.select_for_update(no_key=True).values("pk"))
    refresh_live_boards(user)
    Challenge.objects.filter(named).update(name="")
    Entry.objects.filter(pk__in=entries).update(player=None)


def _rematches_named_after(challenges: QuerySet[Challenge]) -> list[int]:
    found: list[int] = []
    while pks := list(challenges.exclude(name="").values_list("rematch", flat=True)):
        found += filter(None, pks)
        challenges = Challenge.objects.filter(pk__in=pks)
    return found


def refresh_live_boards(user: User) -> None:
    """For when the user's name changes. A settled board keeps its version, as no points do."""
    live = Challenge.objects.filter(settled_at=None, entries__player=user).order_by("pk")
    for challenge_pk in live.values_list("pk", flat=True):
        board_changed(challenge_pk)
    entrant_changed.send(Entry, player=user.pk)


def board_changed(*challenge_pks: int) -> None:
    """Also takes the challenge's lock. To change several, first lock them in order."""
    Challenge.objects.filter(pk__in=challenge_pks).update(version=F("version") + 1)
    for challenge_pk in challenge_pks:
        transaction.on_commit(partial(relay.announce, topic_of(challenge_pk)))


def _count_in(entry: Entry) -> None:
    """Add it to its band. The caller holds the challenge's lock."""
    band, _ = Band.objects.get_or_create(
        challenge_id=entry.challenge_id, defaults={}, **band_of(entry)
    )
    counts = {name.value: F(name.value) + 1 for name in BoardName.all_for(entry)}
    Band.objects.filter(pk=band.pk).update(**counts)


def settle_due() -> None:
    """All at once, for when nobody is playing."""
    for _ in settling():
        pass


def settling() -> Iterator[None]:
    for challenge in Challenge.objects.due().order_by("settles_at"):
        with carrying_on(challenge):
            yield from _settle(challenge)


def _settle(challenge: Challenge) -> Iterator[None]:
    """Safe to repeat, to run twice at once, and to kill half way."""
    # A transaction for each game, so that a large field never holds up moves elsewhere.
    for game_pk in list(challenge.entries.filter(ended_at=None).values_list("game", flat=True)):
        expire(game_pk)
        yield
    with transaction.atomic():
        locked = Challenge.objects.select_for_update(no_key=True).get(pk=challenge.pk)
        # An entry that was still being stored above is expired in the next round.
        if not (locked.is_settled or locked.entries.filter(ended_at=None).exists()):
            Challenge.objects.filter(pk=challenge.pk).update(settled_at=timezone.now())
            unseal(challenge.deal)
            board_changed(challenge.pk)
            logger.info("Settled %s", challenge)
