"""A challenge's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from frontend.views import guards
from frontend.views.seats import is_regular, seats_at
from games.challenges.access import find_challenge
from games.challenges.boards import BoardName
from games.challenges.models import Entry
from games.profiles.sharing import share_text
from plumbing.addresses import public_url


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
        "regular": is_regular(request.user),
        "link": link,
        "result": share_text(entry, link) if entry else None,
        "following": request.user.is_authenticated and request.GET.get("following") == "true",
        "board": BoardName.PURE if pure else BoardName.OVERALL,
    }
    return render(request, "frontend/challenges/challenge.html", context)
