"""The weekly, monthly and all-time standings."""

from datetime import date, timedelta
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.authentication import account_or_none
from frontend.views import guards
from frontend.views.glance import rows_to_show
from frontend.views.viewed_challenges import DIFFICULTIES
from games.api.base import validated
from games.api.standings import StandingsQuerySerializer
from games.challenges.dailies import today
from games.challenges.divisions import BoardName
from games.challenges.groups import EVERYONE, followed_by
from games.challenges.models import Challenge
from games.standings import points
from games.standings.champions import championship_of, latest_championships
from games.standings.models import ALL_SUITS
from games.standings.periods import Period
from games.standings.rankings import Standings

PERIOD_NAMES = {Period.WEEK: _("Week"), Period.MONTH: _("Month"), Period.ALL: _("All time")}
CHAMPIONS_SHOWN = {Period.WEEK: 4, Period.MONTH: 2}


@guards.page
def standings(request: HttpRequest) -> HttpResponse:
    """Takes the API's query, but starts with all suits. A bad one is ignored, with the reason."""
    asked = StandingsQuerySerializer(data=request.GET)
    given = request.GET if asked.is_valid() else QueryDict()
    query = validated(StandingsQuerySerializer, given)
    user = account_or_none(request)
    if query["following"] and not user:
        return redirect_to_login(request.get_full_path())
    ranking = Standings(
        query["suits"] if given.get("suits") else ALL_SUITS,
        BoardName(query["board"]),
        Period(query["period"]),
        query.get("date") or today(),
        among=followed_by(user) if user and query["following"] else EVERYONE,
    )
    context = {
        **_calendar(ranking.period, ranking.day),
        "table": ranking,
        "following": query["following"],
        **rows_to_show(request, ranking),
        "query": given,
        "errors": asked.errors,
        "boards": [BoardName.PURE],
        "difficulties": DIFFICULTIES,
        "periods": PERIOD_NAMES,
        "champion": championship_of(ranking),
        "champions": latest_championships(ranking, CHAMPIONS_SHOWN),
        "worth": points,
    }
    return render(
        request, "frontend/standings/page.html", context, status=400 if asked.errors else 200
    )


def _calendar(period: Period, day: date) -> dict[str, Any]:
    """The period's bounds, and a date in each period beside it that can have had dailies."""
    if period is Period.ALL:
        return {"current": True}
    starts, ends = period.around(day)
    has_earlier = Challenge.objects.dailies().filter(date__lt=starts).exists()
    return {
        "starts": starts,
        "ends": ends,
        "current": starts <= today() <= ends,
        "earlier": starts - timedelta(days=1) if has_earlier else None,
        "later": ends + timedelta(days=1) if ends < today() else None,
    }
