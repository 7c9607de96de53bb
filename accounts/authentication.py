"""The account behind a request, by its session or its token."""

from django.http import HttpRequest
from rest_framework import exceptions
from rest_framework.request import Request

from accounts.models import Token, User, digest
from plumbing.prepared_sql import Lookup

_TOKENS = Lookup(Token, key="digest", related="user")
# No header can be given this name.
_FOUND = "spider.token"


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
