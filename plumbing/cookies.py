from datetime import timedelta

from django.conf import settings
from django.http import HttpResponse


def set_private_cookie(response: HttpResponse, name: str, value: str, life: timedelta) -> None:
    """Guarded as the session's cookie is."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age=life, secure=secure, httponly=True, samesite="Lax")
