"""The place called Rankings, which opens on today's leaderboards."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import account_or_none
from frontend.views import guards
from frontend.views.viewed_challenges import is_regular, own_board, todays_viewed_dailies


@guards.page
def rankings(request: HttpRequest) -> HttpResponse:
    context = {
        "dailies": todays_viewed_dailies(request.user),
        "regular": is_regular(request.user),
        "board": own_board(account_or_none(request)),
    }
    return render(request, "frontend/rankings/page.html", context)
