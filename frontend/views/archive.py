"""The dailies of past days."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.views import guards
from frontend.views.practice import LastChoice
from games.api.paging import page_of
from games.challenges.boards import DELETED_PLAYER
from games.standings.archive import DAYS_PER_PAGE, past_dates, past_days


@guards.page
def archive(request: HttpRequest) -> HttpResponse:
    page = page_of(request, past_dates(), DAYS_PER_PAGE)
    context = {
        "page": page,
        "days": past_days(page),
        "deleted_player": DELETED_PLAYER,
        "choice": LastChoice.recall(request),
    }
    return render(request, "frontend/archive/page.html", context)
