"""Playing a challenge's deal unranked: again, or after it has ended."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from frontend.views import guards
from games.api.callers import player_or_new_guest
from games.api.limits import NEW_GAMES
from games.challenges.access import find_challenge
from games.challenges.actions import retrying


@guards.form_page
def retry(request: HttpRequest, challenge_id: str) -> HttpResponse:
    challenge = find_challenge(challenge_id)
    its_page = reverse("challenge", args=[challenge_id])
    if request.method != "POST":
        return redirect(its_page)
    if not (challenge.is_settled or request.user.is_authenticated):
        return guards.log_in_again(request, its_page)
    NEW_GAMES.spend(request)
    return redirect("table", retrying.retry(challenge, player_or_new_guest(request)).public_id)
