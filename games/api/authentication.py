"""How the API knows who is asking: a token for scripts, the session for browsers."""

from typing import Any

from django.conf import settings
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from accounts.authentication import token_of
from accounts.models import Token, User
from plumbing import proxies


def account(request: Request) -> User:
    if not request.user.is_authenticated:
        raise exceptions.NotAuthenticated
    return request.user


class TokenAuthentication(authentication.BaseAuthentication):
    """`Authorization: Token <key>`. It costs one query and writes nothing."""

    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        token = token_of(request._request)
        return (token.user, token) if token else None

    def authenticate_header(self, request: Request) -> str:
        return "Token"


class SessionAuthentication(authentication.SessionAuthentication):
    """The session cookie, with a CSRF check that covers guests in a browser too."""

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        result = super().authenticate(request)
        # Another site can borrow a guest's session only through a browser, which marks requests.
        if result is None and ("Origin" in request.headers or "Sec-Fetch-Site" in request.headers):
            self.enforce_csrf(request)
        return result

    def enforce_csrf(self, request: Request) -> None:
        try:
            # Given DRF's wrapper, the check would parse the body to look for a form field.
            super().enforce_csrf(request._request)  # type: ignore[arg-type]
        except exceptions.PermissionDenied as error:
            reason = str(error.detail)
            reason = proxies.explain_csrf_failure(request._request, reason) or reason
            raise exceptions.PermissionDenied(reason, code="csrf_failed") from error


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": "The word `Token`, a space, and a token from `auth/token/`.",
        }


class SessionScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = SessionAuthentication
    name = "session"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "cookie",
            "name": settings.SESSION_COOKIE_NAME,
            "description": "A browser's session. Writes also need the `X-CSRFToken` header.",
        }
