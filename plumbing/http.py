"""What middleware and views ask of any request."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or not request.accepts("text/html")


def set_private_cookie(response: HttpResponse, name: str, value: str, life: timedelta) -> None:
    """Guarded as the session's cookie is."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age=life, secure=secure, httponly=True, samesite="Lax")
