"""Notes the device and network that open a ranked game. Moves pay nothing for it."""

import secrets
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.challenges.models import Entry
from games.fairplay.traces import TRACES_KEPT, leave_trace
from plumbing.addresses import address_of

DEVICE_COOKIE = "device"

# The routes that start or resume a game, and how each finds its entry.
_OPENING_ROUTES = {
    "play": ("challenge__public_id", "challenge_id"),
    "api-play": ("challenge__public_id", "challenge_id"),
    "table": ("game__public_id", "game_id"),
}

View = Callable[[HttpRequest], HttpResponse]


def leave_traces(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code < 400 and (entry := _entry_opened(request)):
            device = request.COOKIES.get(DEVICE_COOKIE) or secrets.token_hex(16)
            leave_trace(entry, device, address_of(request))
            response.set_cookie(
                DEVICE_COOKIE,
                device,
                max_age=TRACES_KEPT,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def _entry_opened(request: HttpRequest) -> Entry | None:
    route = request.resolver_match
    if route is None or route.url_name not in _OPENING_ROUTES or not request.user.is_authenticated:
        return None
    field, parameter = _OPENING_ROUTES[route.url_name]
    return Entry.objects.filter((field, route.kwargs[parameter]), player=request.user).first()
