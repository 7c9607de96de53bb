"""What a league's pages say to a player who is not in it, or no longer."""

from functools import wraps

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from accounts.authentication import account_or_none
from frontend.views.guards import Page
from games.leagues.access import NO_SUCH_LEAGUE
from games.play.errors import NotFound
from games.play.ids import is_id


def explaining_no_league(view: Page) -> Page:
    """A closed league gets the same words as another's, so that a stranger learns nothing."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: str) -> HttpResponseBase:
        try:
            return view(request, **route)
        except NotFound as error:
            if error.detail != NO_SUCH_LEAGUE:
                raise
        user, asked = account_or_none(request), route.get("league_id") or request.GET["league"]
        removed = user and is_id(asked) and user.removed_from.filter(public_id=asked).exists()
        context = {"removed": removed}
        response = render(request, "frontend/leagues/outsider.html", context, status=404)
        add_never_cache_headers(response)
        return response

    return guarded
