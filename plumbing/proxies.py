"""Words for an operator whose proxy, or SPIDER_PUBLIC_URL, does not fit the requests that come.

Each names what came, what was expected, and what to change.
"""

import logging
import time
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest

logger = logging.getLogger(__name__)

_LONGEST_QUOTE = 100


def wrong_host(request: HttpRequest) -> str:
    host = _quoted(request.headers.get("Host", ""))
    advice = _if_players_use("that name")
    if settings.SPIDER_PUBLIC_URL:
        advice += " If a proxy put it there, have the proxy pass on the browser's Host header."
    return f"The request came for the host {host}, but {_expected()}. {advice}"


def wrong_scheme(request: HttpRequest) -> str:
    given = request.headers.get("X-Forwarded-Proto")
    came = f"X-Forwarded-Proto: {_quoted(given)}" if given else "no X-Forwarded-Proto header"
    return (
        f"The request came with {came}, but {_expected()}. "
        "Have the proxy that holds the certificate send X-Forwarded-Proto: https."
    )


def wrong_origin(origin: str) -> str:
    if origin in ("", "null"):
        return (
            f"The browser did not say which site the request came from, but {_expected()}. "
            "If a proxy adds the header Referrer-Policy: no-referrer, remove it."
        )
    return f"The request came from {_quoted(origin)}, but {_expected()}. {_if_players_use('that')}"


def explain_csrf_failure(request: HttpRequest, reason: str) -> str:
    """Also logs it. Returns "" if Django's reason is about the token, which no proxy spoils."""
    if "Origin checking" not in reason and "Referer checking" not in reason:
        return ""
    # Only its origin: the rest of a Referer may be a secret link.
    referrer = "/".join(request.headers.get("Referer", "").split("/")[:3])
    return report(wrong_origin(request.headers.get("Origin", referrer)))


def report(problem: str) -> str:
    """Logs it, once a minute at most, and returns it."""
    _log(problem, time.monotonic() // 60)
    return problem


@lru_cache
def _log(problem: str, minute: float) -> None:
    logger.warning("%s", problem)


def _expected() -> str:
    if settings.SPIDER_PUBLIC_URL:
        return f"SPIDER_PUBLIC_URL is {settings.SPIDER_PUBLIC_URL}"
    return "SPIDER_PUBLIC_URL is not set, so the site expects plain http on localhost"


def _if_players_use(what: str) -> str:
    return f"If players should use {what}, set SPIDER_PUBLIC_URL to their address, and restart."


def _quoted(header: str) -> str:
    return repr(header[:_LONGEST_QUOTE])
