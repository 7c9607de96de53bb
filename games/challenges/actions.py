"""Every write to a challenge: lock, validate, write, then notify after commit.

Locks are taken in one order, player, game, entry, challenge, so that none of this can deadlock.
"""

import logging
from datetime import date, datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import User
from games.challenges import bands
from games.challenges.errors import Closed
from games.challenges.live.relay import relay
from games.challenges.models import Challenge, Entry
from games.challenges.spares import Shelf
from games.engine import Status
from games.play.actions import expire, start_game
from games.play.models import Deal, Game
from games.play.players import Player
from plumbing.resilience import carrying_on

logger = logging.getLogger(__name__)

TIME_TO_FINISH = timedelta(hours=2)


@transaction.atomic
def create_challenge(
    shelf: Shelf,
    opens_at: datetime,
    length: timedelta,
    day: date | None = None,
    host: User | None = None,
) -> Challenge:
    spare = shelf.draw()
    return Challenge.objects.create(
        deal=spare.deal,
        solution=spare.solution,
        date=day,
        host=host,
        suits=shelf.suits,
        opens_at=opens_at,
        closes_at=opens_at + length,
        settles_at=opens_at + length + TIME_TO_FINISH,
    )


def enter(challenge: Challenge, user: User) -> tuple[Game, bool]:
    """The user's one game in the challenge, and whether it started just now."""
    entered = Game.objects.filter(entry__challenge=challenge, entry__player=user)
    game = entered.select_related("deal").first()
    if game:
        game.keep_deadline(timezone.now())
        return game, False
    if not challenge.is_open:
        raise Closed
    try:
        with transaction.atomic():
            # Read under the lock, so that a bar given at this moment misses no entry.
            barred = user.lock_and_reread().barred
            game = start_game(Player(user), challenge.deal, ends_at=challenge.settles_at)
            Entry.objects.create(challenge=challenge, player=user, game=game, ranked=not barred)
    except IntegrityError:
        # Another request entered first, and this one's game was rolled back unseen.
        return entered.get(), False
    return game, True


def record_result(game: Game, **kwargs: object) -> None:
    """Receives `game_ended`, so a result is stored together with its last move or not at all."""
    if not game.is_ranked:
        return
    table = game.state.table
    entry = Entry.objects.select_for_update().get(game=game)
    entry.ended_at = game.ended_at
    entry.won = game.status == Status.WON
    entry.runs = len(table.runs)
    entry.hidden = table.face_down
    entry.score = game.score
    entry.moves = game.seq
    entry.seconds = game.seconds
    entry.pure = game.is_pure
    entry.save(
        update_fields=["ended_at", "won", "runs", "hidden", "score", "moves", "seconds", "pure"]
    )
    _board_changed(entry.challenge_id)
    if entry.ranked:
        bands.count_in(entry, +1)


@transaction.atomic
def set_ranked(entry_pk: int, ranked: bool) -> None:
    """Take an entry off its boards, or put it back. Streaks and standings follow."""
    entry = Entry.objects.select_for_update().get(pk=entry_pk)
    if entry.ranked != ranked:
        entry.ranked = ranked
        entry.save(update_fields=["ranked"])
        if entry.ended_at:
            _board_changed(entry.challenge_id)
            bands.count_in(entry, +1 if ranked else -1)


@transaction.atomic
def anonymise_entries(user: User) -> None:
    """For an account that is being deleted."""
    entries = list(user.entries.select_for_update().values_list("pk", flat=True))
    # The deletion also writes to the challenges they hosted, so all are locked in one order.
    live = user.entries.filter(challenge__settled_at=None).values("challenge")
    touched = Challenge.objects.filter(Q(host=user) | Q(pk__in=live)).order_by("pk")
    list(touched.select_for_update(no_key=True).values("pk"))
    refresh_live_boards(user)
    Entry.objects.filter(pk__in=entries).update(player=None)


def refresh_live_boards(user: User) -> None:
    """For when the user's name changes. A settled board keeps its version, as no points do."""
    live = user.entries.filter(challenge__settled_at=None).order_by("challenge")
    for challenge_pk in live.values_list("challenge", flat=True):
        _board_changed(challenge_pk)


def settle_due() -> None:
    due = Challenge.objects.filter(settled_at=None, settles_at__lte=timezone.now())
    for challenge in due.order_by("settles_at"):
        with carrying_on(challenge):
            _settle(challenge)


def _settle(challenge: Challenge) -> None:
    """Safe to repeat, to run twice at once, and to kill half way."""
    # A transaction for each game, so that a large field never holds up moves elsewhere.
    for game_pk in list(challenge.entries.filter(ended_at=None).values_list("game", flat=True)):
        expire(game_pk)
    with transaction.atomic():
        unsettled = Challenge.objects.filter(pk=challenge.pk, settled_at=None)
        if unsettled.update(settled_at=timezone.now()):
            Deal.objects.filter(pk=challenge.deal_id).update(sealed=False)
            _board_changed(challenge.pk)
            logger.info("Settled %s", challenge)


def _board_changed(challenge_pk: int) -> None:
    """Also takes the challenge's lock."""
    Challenge.objects.filter(pk=challenge_pk).update(version=F("version") + 1)
    transaction.on_commit(lambda: relay.announce(challenge_pk))
