"""The account behind a request, by its session or its token."""

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import middleware
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject
from rest_framework import exceptions
from rest_framework.request import Request

from accounts.models import Token, User, digest
from plumbing.prepared_sql import Lookup

_TOKENS = Lookup(Token, key="digest", related="user")
_USERS = Lookup(User, key="id")
# No header can be given this name.
_FOUND = "spider.token"


class AuthenticationMiddleware(middleware.AuthenticationMiddleware):
    """Django's, with a prepared statement for the usual case, since every move asks.

    Nothing is cached, so a log-out, a bar or a new password holds from the next request.
    """

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: _logged_in(request) or auth.get_user(request))  # type: ignore[assignment]


def _logged_in(request: HttpRequest) -> User | None:
    """None leaves the session to Django, which also ends one that is no longer good."""
    session = request.session
    if session.get(auth.BACKEND_SESSION_KEY) not in settings.AUTHENTICATION_BACKENDS:
        return None
    user = _USERS.find(int(session[auth.SESSION_KEY]))
    proof = session.get(auth.HASH_SESSION_KEY, "")
    is_good = user and user.is_active and constant_time_compare(proof, user.get_session_auth_hash())
    return user if is_good else None


def account_or_none(request: HttpRequest | Request) -> User | None:
    return request.user if request.user.is_authenticated else None


def token_of(request: HttpRequest) -> Token | None:
    """None if the request brings none. A private site asks twice, so the answer is kept."""
    scheme, _, key = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() != "token":
        return None
    if _FOUND not in request.META:
        request.META[_FOUND] = _TOKENS.find(digest(key.strip())) if key.isascii() else None
    token: Token | None = request.META[_FOUND]
    if token and token.user.is_active:
        return token
    raise exceptions.AuthenticationFailed("This token is unknown or has been revoked.")
