"""The pages that play moves back: a game's, its review's winning line, and a challenge's par."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from frontend.views import guards
from frontend.views.guards import about, with_visible_game
from games.challenges.access import find_challenge
from games.play.models import Game
from games.play.players import Player
from games.play.vault import solution_of
from games.play.views import FRAMES_PER_PAGE
from games.reviews.actions import asking
from games.reviews.models import Review


@guards.page
@with_visible_game
def replay(request: HttpRequest, game: Game) -> HttpResponse:
    context = {
        **about(game, Player.of(request)),
        "page_size": FRAMES_PER_PAGE,
        "review_asked": Review.objects.filter(game=game).exists(),
        "reviews_at_once": asking.WAITING_PER_PLAYER,
        "reviews_a_day": asking.PER_PLAYER_PER_DAY,
    }
    return render(request, "frontend/replay/page.html", context)


@guards.page
@with_visible_game
def winning_line(request: HttpRequest, game: Game) -> HttpResponse:
    review = Review.objects.filter(game=game).exclude(line="").first()
    if review is None:
        return redirect("replay", game.public_id)
    context = {"game": game, "start": review.last_winnable, "length": len(review.line.split())}
    return render(request, "frontend/replay/winning_line.html", context)


@guards.page
def solution(request: HttpRequest, challenge_id: str) -> HttpResponse:
    challenge = find_challenge(challenge_id)
    if not solution_of(challenge, Player.of(request)).actions:
        raise Http404
    return render(request, "frontend/replay/solution.html", {"challenge": challenge})
