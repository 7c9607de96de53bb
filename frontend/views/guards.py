"""Who may open a page, and how."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.play.players import Player

View = Callable[..., HttpResponse]


def page(view: View) -> View:
    """It is only read, and no cache keeps it: nearly every page depends on who asks."""
    return require_safe(never_cache(view))


def form_page(view: View) -> View:
    """A page that is also posted to."""
    return require_http_methods(["GET", "HEAD", "POST"])(never_cache(view))


def with_account(view: View) -> View:
    """Passes the view its user after the request, or else sends the visitor to log in."""

    @wraps(view)
    @never_cache
    def guarded(request: HttpRequest, **route: str) -> HttpResponse:
        if request.user.is_authenticated:
            return view(request, request.user, **route)
        # The way back is a GET, which a form's own address may not answer.
        return redirect_to_login("/" if request.method == "POST" else request.get_full_path())

    return guarded


def unless_suspended(view: View) -> View:
    """For pages that lead to play."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: str) -> HttpResponse:
        Player.of(request).check_not_suspended()
        return view(request, **route)

    return guarded
