"""Sessions are stored under a digest of their key, so reading the database logs nobody in."""

from copy import deepcopy
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import digest
from plumbing.http import View
from plumbing.prepared_sql import Lookup

# All that Django's column holds. A key itself is shorter, which tells the two apart.
DIGEST_LENGTH = 40

_SESSIONS = Lookup(Session, key="session_key")


def stored_key(key: str) -> str:
    return digest(key)[:DIGEST_LENGTH]


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Any:
        session = _SESSIONS.find(stored_key(self.session_key or ""))
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        return deepcopy(_decoded(session_data, settings.SECRET_KEY))

    def exists(self, session_key: str) -> bool:
        return super().exists(stored_key(session_key))

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        session = super().create_model_instance(data)
        session.session_key = stored_key(session.session_key)
        return session

    def delete(self, session_key: str | None = None) -> None:
        if key := session_key or self.session_key:
            super().delete(stored_key(key))


@lru_cache(4096)
def _decoded(session_data: bytes | str, secret_key: str) -> dict[str, Any]:
    """The row is still read for each request. Only checking its signature again is spared."""
    return db.SessionStore.decode(SessionStore(), session_data)


def with_own_names(cookies: dict[str, str]) -> dict[str, str]:
    """A browser that last saw release 0.2.0 holds its cookies under Django's usual names."""
    usual = {settings.SESSION_COOKIE_NAME: "sessionid", settings.CSRF_COOKIE_NAME: "csrftoken"}
    return {own: cookies[name] for own, name in usual.items() if name in cookies} | cookies


def read_usual_cookie_names(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        request.COOKIES = with_own_names(request.COOKIES)
        return get_response(request)

    return middleware
