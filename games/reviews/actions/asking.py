"""Asking for a review. The search itself is in `searching`, which web processes never import."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.play import quota, vault
from games.play.allowance import check_daily_allowance
from games.play.errors import StillPlaying
from games.play.models import Game
from games.play.players import Player
from games.reviews.errors import TooManyReviews
from games.reviews.models import Review
from plumbing.pacing import delete_some

WAITING_PER_PLAYER = 3
PER_PLAYER_PER_DAY = 30
# Anyone can become any number of guests, so guests also share one limit.
WAITING_FOR_ALL_GUESTS = 20
RETRY_SECONDS = 30


def check_reviewable(game: Game, player: Player) -> None:
    """Even a bare "lost" would tell something of the hidden cards."""
    vault.require(vault.may_know(game.deal, player))
    if not game.is_over:
        raise StillPlaying("A game can be reviewed once it has ended.")


@transaction.atomic
def ask_for_review(player: Player, game: Game) -> Review:
    """A game has one review, shared by all who may see the game."""
    check_reviewable(game, player)
    if player.user:
        player.user.lock()
    if existing := Review.objects.filter(game=game).first():
        return existing
    now = timezone.now()
    if settings.SPIDER_RATE_LIMITS:
        _check_limits(player)
    player.spend_quota(quota.REVIEW)
    job = {"asker": player.user, "guest": player.guest, "asked_at": now, "claimed_until": now}
    return Review.objects.get_or_create(game=game, defaults=job)[0]


def forget_orphaned_reviews() -> bool:
    day_ago = timezone.now() - timedelta(days=1)
    return delete_some(Review.with_orphans.filter(game=None, asked_at__lt=day_ago))


def _check_limits(player: Player) -> None:
    theirs = Q(asker=player.user) if player.user else Q(guest=player.guest)
    waiting = Review.objects.filter(finished_at=None)
    if waiting.filter(theirs).count() >= WAITING_PER_PLAYER:
        detail = f"You have {WAITING_PER_PLAYER} reviews waiting. Ask again when one is done."
        raise TooManyReviews(detail, RETRY_SECONDS)
    if not player.user and waiting.exclude(guest="").count() >= WAITING_FOR_ALL_GUESTS:
        raise TooManyReviews("The solver is busy. Log in, or ask again soon.", RETRY_SECONDS)
    check_daily_allowance(
        Review.with_orphans.filter(theirs), "asked_at", PER_PLAYER_PER_DAY, TooManyReviews
    )
