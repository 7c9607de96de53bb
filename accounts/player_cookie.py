"""A cookie that tells a page's scripts whose browser this is, even with no network.

It is a label, and logs nobody in. The answer that logs its owner out also removes it.
"""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse

from accounts.models import User, digest
from plumbing.http import View

_MARK_LENGTH = 16


def player_mark(user: User | AnonymousUser) -> str:
    """Empty for a visitor. It outlasts a new name, a new password and a new secret key."""
    if not user.is_authenticated:
        return ""
    return digest(f"{user.pk} {user.date_joined.timestamp():.0f}")[:_MARK_LENGTH]


def keep_player_cookie(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_a_page = not request.path_info.startswith("/api/") and response.status_code < 500
        if is_a_page and request.session.accessed:
            _correct(request, response)
        return response

    return middleware


def _correct(request: HttpRequest, response: HttpResponse) -> None:
    name, mark = settings.SPIDER_PLAYER_COOKIE_NAME, player_mark(request.user)
    if mark == request.COOKIES.get(name, ""):
        return
    age = settings.SESSION_COOKIE_AGE if mark else 0
    response.set_cookie(name, mark, age, secure=settings.SESSION_COOKIE_SECURE, samesite="Lax")
