"""The pages that play moves back: a game's, its review's winning line, and a challenge's par."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.views.visible_game import with_visible_game
from games.challenges.access import find_challenge
from games.challenges.boards import DELETED_PLAYER
from games.challenges.models import Entry
from games.play.models import Game
from games.play.players import Player
from games.play.views import FRAMES_PER_PAGE
from games.reviews import actions as reviews
from games.reviews.models import Review


@require_safe
@never_cache
@with_visible_game
def replay(request: HttpRequest, game: Game) -> HttpResponse:
    entry = Entry.objects.filter(game=game).select_related("challenge", "player").first()
    context = {
        "game": game,
        "entry": entry,
        "owner": entry.player.username if entry and entry.player else DELETED_PLAYER,
        "mine": Player.of(request).owns(game),
        "page_size": FRAMES_PER_PAGE,
        "review_asked": Review.objects.filter(game=game).exists(),
        "reviews_at_once": reviews.WAITING_PER_PLAYER,
        "reviews_a_day": reviews.PER_PLAYER_PER_DAY,
    }
    return render(request, "frontend/replay/page.html", context)


@require_safe
@never_cache
@with_visible_game
def winning_line(request: HttpRequest, game: Game) -> HttpResponse:
    review = Review.objects.filter(game=game).exclude(line="").first()
    if review is None:
        return redirect("replay", game.public_id)
    context = {"game": game, "start": review.last_winnable, "length": len(review.line.split())}
    return render(request, "frontend/replay/winning_line.html", context)


@require_safe
@never_cache
def solution(request: HttpRequest, challenge_id: str) -> HttpResponse:
    challenge = find_challenge(challenge_id)
    if challenge.deal.sealed:
        messages.info(request, "The line that sets par is secret until this challenge settles.")
        return redirect("challenge", challenge_id)
    if not challenge.par:
        raise Http404
    return render(request, "frontend/replay/solution.html", {"challenge": challenge})
