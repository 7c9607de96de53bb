"""The dailies of past days."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.views import guards
from frontend.views.viewed_challenges import as_viewed_by
from games.api.paging import page_of
from games.standings.archive import DAYS_PER_PAGE, past_dates, past_days


@guards.page
def archive(request: HttpRequest) -> HttpResponse:
    page = page_of(request, past_dates(), DAYS_PER_PAGE)
    days = past_days(page)
    challenges = [daily.challenge for day in days for daily in day.dailies]
    viewed = {each.challenge: each for each in as_viewed_by(challenges, request.user)}
    context = {
        "page": page,
        "days": [(day.date, [(one, viewed[one.challenge]) for one in day.dailies]) for day in days],
    }
    return render(request, "frontend/archive/page.html", context)
