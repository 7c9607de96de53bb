"""The pages that play moves back: a person's, the coach's, the solver's and the computer's."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from frontend.desk.game_data import FRAMES_PER_PAGE
from frontend.views import guards
from frontend.views.guards import about, with_visible_game
from frontend.views.practice import LastChoice
from games.api.callers import player_of
from games.api.replays import find_house_game
from games.challenges.access import find_challenge
from games.challenges.days import local_date
from games.challenges.models import Challenge
from games.play.errors import MAX_ACTIONS
from games.play.models import Game
from games.play.vault import frames_of, line_of
from games.results.models import HouseGame
from games.reviews.actions import requesting
from games.reviews.models import Coaching, Review
from games.reviews.moments import mistakes_in


@guards.page
@with_visible_game
def replay(request: HttpRequest, game: Game) -> HttpResponse:
    context = about(game, player_of(request))
    is_anothers = request.user.is_authenticated and not context["mine"]
    context |= {
        "can_report": is_anothers and context["result"] and context["result"].eligible,
        "same_kind": LastChoice.like(game),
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
    context = {
        "game": game,
        "start": review.last_winnable,
        "length": len(review.line.split()),
        "back": _replay_at(game, "review", review.last_winnable or 0),
    }
    return render(request, "frontend/replay/winning_line.html", context)


@guards.page
@with_visible_game
def better_plan(request: HttpRequest, game: Game, seq: int) -> HttpResponse:
    viewer = player_of(request)
    moments = mistakes_in(game, viewer)
    moment = next((moment for moment in moments if moment.seq == seq), None)
    if moment is None:
        return redirect("replay", game.public_id)
    later = moments[moments.index(moment) + 1 :]
    context: dict[str, object] = {
        "game": game,
        "mine": viewer.owns(game),
        "same_kind": LastChoice.like(game),
        "moment": moment,
        "start": frames_of(game, viewer, range(seq, seq + 1)),
    }
    if moment.cost is None:  # The game has no coaching to go back to.
        context["is_example"] = True
        context["back"] = f"{reverse('progress')}?suits={game.deal.suits}"
    else:
        context["back"] = _replay_at(game, "coaching", seq)
        context["onward"] = later and _replay_at(game, "coaching", later[0].seq)
    return render(request, "frontend/replay/better_plan.html", context)


def _replay_at(game: Game, asking: str, seq: int) -> str:
    return f"{reverse('replay', args=[game.public_id])}?{asking}#move={seq}"


@guards.page
def house_game(request: HttpRequest, challenge_id: str, level: str) -> HttpResponse:
    challenge = find_challenge(challenge_id)
    played = find_house_game(player_of(request), level, challenge_id=challenge_id)
    return _house_game(request, played, **_about_challenge(challenge))


@guards.page
@with_visible_game
def ladder_house_game(request: HttpRequest, game: Game, level: str) -> HttpResponse:
    back, day = reverse("table", args=[game.public_id]), local_date(game.started_at)
    played = find_house_game(player_of(request), level, game_id=game.public_id)
    return _house_game(request, played, game=game, ladder=True, back=back, day=day)


def _house_game(request: HttpRequest, played: HouseGame, **context: object) -> HttpResponse:
    context |= {"deal": played.deal, "result": played}
    return render(request, "frontend/replay/house_game.html", context)


@guards.page
def solution(request: HttpRequest, challenge_id: str) -> HttpResponse:
    challenge = find_challenge(challenge_id)
    if not line_of(challenge, player_of(request)).actions:
        raise Http404
    return render(request, "frontend/replay/solution.html", _about_challenge(challenge))


def _about_challenge(challenge: Challenge) -> dict[str, Any]:
    return {
        "challenge": challenge,
        "back": reverse("challenge", args=[challenge.public_id]),
        "day": challenge.date or local_date(challenge.opens_at),
    }
