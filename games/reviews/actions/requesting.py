"""Asking for a review, coaching or a grade. Web processes never import the code that does them."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import Status
from games.play import quota, vault
from games.play.daily_limits import check_daily_allowance
from games.play.errors import StillPlaying
from games.play.models import Game
from games.play.players import Player
from games.reviews.errors import TooManyReviews
from games.reviews.models import AnyAnalysis, Coaching, Grade, RequestedAnalysis, Review
from plumbing.pacing import delete_some

# Reviews and coaching are counted apart.
WAITING_PER_PLAYER = 3
PER_PLAYER_PER_DAY = 30
# Anyone can become any number of guests, so guests also share one limit.
WAITING_FOR_ALL_GUESTS = 20
RETRY_SECONDS = 30
# A game that nobody is looking at waits this long for its grade, if the worker is busy.
UNWATCHED = timedelta(days=30)


def check_allowed(kind: type[RequestedAnalysis], game: Game, player: Player) -> None:
    """From the solver, even a bare "lost" would tell something of the hidden cards."""
    vault.require(vault.may_watch(game, player))
    vault.require(kind is Coaching or vault.may_know(game.deal, player))
    if not game.is_over:
        raise StillPlaying(_("You can ask about a game once it has ended."))


@transaction.atomic
def ask_for(kind: type[AnyAnalysis], player: Player, game: Game) -> AnyAnalysis:
    """A game has one of each kind, shared by all who may see the game."""
    check_allowed(kind, game, player)
    if player.user:
        player.user.lock_and_reread()
    if existing := kind.objects.filter(game=game).first():
        return existing
    if settings.SPIDER_RATE_LIMITS:
        _check_limits(kind, player)
    player.spend_quota(
        quota.REVIEW + (game.seq // quota.COACHED_FOR_ONE if kind is Coaching else 0)
    )
    asker = {"asker": player.user, "guest": player.guest, "asked_at": timezone.now()}
    asked, is_new = kind.objects.get_or_create(game=game, defaults=asker)
    if is_new:
        kind.queue.add(asked.pk)
    return asked


def ask_for_grade(game: Game, **_: object) -> None:
    """Receives `game_ended`. Games expire in crowds, and records can be uploaded in crowds."""
    is_watched = game.is_played_in and game.status is not Status.EXPIRED
    Grade.queue.add(game.pk, behind=timedelta() if is_watched else UNWATCHED)


def grade_of(game: Game, player: Player) -> Grade | None:
    """None until the worker has graded it. An old or expired game is graded once it is read."""
    check_allowed(Coaching, game, player)
    found, job = Grade.objects.filter(game=game).first(), Grade.queue.jobs.filter(key=game.pk)
    is_urgent = player.owns(game) and game.is_played_in
    job = job.filter(queued_at__lte=timezone.now()) if is_urgent else job
    if not found and game.ended_at and not job.exists():
        Grade.queue.add(game.pk, behind=timedelta() if is_urgent else UNWATCHED)
    return found


def forget_orphaned_reviews() -> bool:
    orphaned = Q(game=None, asked_at__lt=timezone.now() - timedelta(days=1))
    return any(delete_some(kind.with_orphans.filter(orphaned)) for kind in (Review, Coaching))


def _check_limits(kind: type[RequestedAnalysis], player: Player) -> None:
    theirs = Q(asker=player.user) if player.user else Q(guest=player.guest)
    waiting = kind.objects.filter(finished_at=None)
    if waiting.filter(theirs).count() >= WAITING_PER_PLAYER:
        detail = ngettext(
            "You have %(count)s game waiting. Ask again when it is done.",
            "You have %(count)s games waiting. Ask again when one is done.",
            WAITING_PER_PLAYER,
        )
        raise TooManyReviews(detail % {"count": WAITING_PER_PLAYER}, RETRY_SECONDS)
    if not player.user and waiting.exclude(guest="").count() >= WAITING_FOR_ALL_GUESTS:
        detail = _("Many guests are waiting. Log in, or ask again soon.")
        raise TooManyReviews(detail, RETRY_SECONDS)
    check_daily_allowance(
        kind.with_orphans.filter(theirs), "asked_at", PER_PLAYER_PER_DAY, TooManyReviews
    )
