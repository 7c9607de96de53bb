"""The front page, a challenge's page, and the way into a ranked game."""

from datetime import date, timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.models import User
from frontend.views import guards
from frontend.views.practice import Choice, unfinished_practice
from frontend.views.seats import Seat, seats_at, unfinished_seats
from games.challenges.access import find_challenge
from games.challenges.boards import BoardName
from games.challenges.dailies import today, todays_dailies
from games.challenges.errors import Closed
from games.challenges.models import Entry
from games.fairplay.actions.traces import Visit, enter_traced
from games.profiles.sharing import share_text
from games.standings.models import Placing
from games.standings.streaks import streaks_of
from plumbing.addresses import public_url


@guards.page
def home(request: HttpRequest) -> HttpResponse:
    dailies = todays_dailies()
    context = {
        "now": timezone.now(),
        "today": dailies[0],
        "seats": seats_at(dailies, request.user),
        "unfinished": unfinished_seats(request.user),
        "choice": Choice.recall(request),
        "practice": unfinished_practice(request).filter(seq__gt=0).first(),
    }
    if request.user.is_authenticated:
        context["streak"] = streaks_of(request.user).current
        context["placings"] = _placings(request.user, today() - timedelta(days=1))
    return render(request, "frontend/challenges/home.html", context)


@guards.page
def challenge(request: HttpRequest, challenge_id: str) -> HttpResponse:
    [seat] = seats_at([find_challenge(challenge_id)], request.user)
    pure = request.GET.get("board") == BoardName.PURE
    link = public_url(request, request.path)
    ended = Entry.objects.filter(game=seat.game, ended_at__isnull=False)
    entry = ended.first() if seat.game else None
    context = {
        "now": timezone.now(),
        "seat": seat,
        "link": link,
        "result": share_text(entry, link) if entry else None,
        "following": request.user.is_authenticated and request.GET.get("following") == "true",
        "board": BoardName.PURE if pure else BoardName.OVERALL,
    }
    return render(request, "frontend/challenges/challenge.html", context)


@guards.form_page
def play(request: HttpRequest, challenge_id: str) -> HttpResponse:
    """GET states the terms of a ranked game, and only POST starts its clock."""
    [seat] = seats_at([find_challenge(challenge_id)], request.user)
    if seat.game:
        return redirect("table", seat.game.public_id)
    if not seat.challenge.is_open:
        return _too_late(request, seat)
    if request.method != "POST" or not request.user.is_authenticated:
        context = {"seat": seat}
        return render(request, "frontend/challenges/start.html", context)
    visit = Visit.of(request)
    try:
        game, _ = enter_traced(seat.challenge, request.user, visit)
    except Closed:
        return _too_late(request, seat)
    response = redirect("table", game.public_id)
    visit.remember(response)
    return response


def _placings(user: User, day: date) -> list[Placing]:
    placings = Placing.objects.filter(entry__player=user, entry__eligible=True, challenge__date=day)
    return list(placings.select_related("challenge").order_by("challenge__suits"))


def _too_late(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not seat.challenge.is_daily:
        messages.info(request, "This challenge has closed, so no game was started.")
        return redirect("challenge", seat.challenge.public_id)
    messages.info(request, "That deal has closed, so no game was started. These are the new ones.")
    return redirect("home")
