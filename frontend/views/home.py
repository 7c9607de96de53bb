"""The front page."""

from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.authentication import account_or_none
from accounts.models import User
from frontend.views import guards
from frontend.views.ladder import ladder_statuses_for
from frontend.views.leagues.starting import summaries_for
from frontend.views.practice import LastChoice, unfinished_practice
from frontend.views.viewed_challenges import (
    as_viewed_by,
    is_regular,
    own_board,
    unfinished_challenges,
)
from games.challenges.dailies import today, todays_dailies
from games.challenges.divisions import BoardName
from games.standings.archive import past_dates, past_days
from games.standings.models import ALL_SUITS
from games.standings.periods import Period
from games.standings.rankings import Standings
from games.standings.streaks import streaks_of

LEADERS = 3


@guards.page
def home(request: HttpRequest) -> HttpResponse:
    dailies, user, regular = todays_dailies(), account_or_none(request), is_regular(request.user)
    context = {
        **ladder_statuses_for(user),
        "now": timezone.now(),
        "today": dailies[0],
        "regular": regular,
        "board": own_board(user),
        "streak": streaks_of(user).current if user else 0,
        "viewed_challenges": as_viewed_by(dailies, request.user),
        "unfinished": unfinished_challenges(request.user),
        "leagues": summaries_for(user),
        "choice": LastChoice.recall(request),
        "practice": unfinished_practice(request).first(),
    }
    ended = past_dates().filter(settled_at__isnull=False).first()
    # A regular looks for their last result, even before it is final. Others, for a deal to play.
    if day := past_dates().first() if regular else ended:
        context["past"] = _past(request, day)
    if ended:
        context["week"] = _week(user, ended)
    return render(request, "frontend/home/page.html", context)


def _past(request: HttpRequest, day: date) -> dict[str, Any]:
    [past] = past_days([day])
    viewed_challenges = as_viewed_by([daily.challenge for daily in past.dailies], request.user)
    return {
        "name": "yesterday" if day == today() - timedelta(days=1) else f"{day.day} {day:%B}",
        "first": viewed_challenges[0].challenge,
        "dailies": list(zip(past.dailies, viewed_challenges, strict=True)),
    }


def _week(user: User | None, day: date) -> dict[str, Any]:
    """The leaders of that day's week, and the user among or below them."""
    standings = Standings(ALL_SUITS, BoardName.OVERALL, Period.WEEK, day)
    rows = [row for row in standings.rows(1, LEADERS) if row["points"]]
    starts, ends = Period.WEEK.around(day)
    return {
        "rows": rows and standings.with_row_of(user, rows),
        "starts": starts,
        "is_current": ends >= today(),
    }
