"""The pages that play moves back: a game's, its review's lines, the house's and the solver's."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from frontend.desk.game_data import FRAMES_PER_PAGE
from frontend.views import guards
from frontend.views.guards import about, with_visible_game
from games.api.callers import player_of
from games.api.replays import find_house_game
from games.challenges.access import find_challenge
from games.challenges.days import local_date
from games.play.errors import MAX_ACTIONS
from games.play.models import Game
from games.play.vault import frames_of, line_of
from games.results.models import HouseGame
from games.reviews.actions import requesting
from games.reviews.models import Coaching, Review


@guards.page
@with_visible_game
def replay(request: HttpRequest, game: Game) -> HttpResponse:
    context = {
        **about(game, player_of(request)),
        "page_size": FRAMES_PER_PAGE,
        "is_full": game.seq >= MAX_ACTIONS,
        "review_asked": Review.objects.filter(game=game).exists(),
        "coaching_asked": Coaching.objects.filter(game=game).exists(),
        "reviews_at_once": requesting.WAITING_PER_PLAYER,
        "reviews_a_day": requesting.PER_PLAYER_PER_DAY,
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
@with_visible_game
def better_plan(request: HttpRequest, game: Game, seq: int) -> HttpResponse:
    coaching = Coaching.objects.filter(game=game).first()
    moments = coaching.moments_for(player_of(request)) if coaching else []
    moment = next((moment for moment in moments if moment["seq"] == seq), None)
    if moment is None:
        return redirect("replay", game.public_id)
    start = frames_of(game, player_of(request), range(seq, seq + 1))
    context = {"game": game, "moment": moment, "start": start}
    return render(request, "frontend/replay/better_plan.html", context)


@guards.page
def house_game(request: HttpRequest, challenge_id: str, level: str) -> HttpResponse:
    challenge = find_challenge(challenge_id)
    back = reverse("challenge", args=[challenge_id])
    day = challenge.date or local_date(challenge.opens_at)
    played = find_house_game(player_of(request), level, challenge_id=challenge_id)
    return _house_game(request, played, challenge=challenge, back=back, day=day)


@guards.page
@with_visible_game
def ladder_house_game(request: HttpRequest, game: Game, level: str) -> HttpResponse:
    back, day = reverse("table", args=[game.public_id]), local_date(game.started_at)
    played = find_house_game(player_of(request), level, game_id=game.public_id)
    return _house_game(request, played, game=game, ladder=True, back=back, day=day)


def _house_game(request: HttpRequest, played: HouseGame, **context: object) -> HttpResponse:
    context |= {"deal": played.deal, "result": played, "name": played.level.capitalize()}
    return render(request, "frontend/replay/house_game.html", context)


@guards.page
def solution(request: HttpRequest, challenge_id: str) -> HttpResponse:
    challenge = find_challenge(challenge_id)
    if not line_of(challenge, player_of(request)).actions:
        raise Http404
    return render(request, "frontend/replay/solution.html", {"challenge": challenge})
