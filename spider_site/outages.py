"""A database fault is a 503, wherever in a request it strikes.

Django passes what a view, a template or any middleware raises to the URLconf's error handlers.
"""

import sys
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.log import log_response
from django.views import defaults

from games.api.errors import Unavailable
from plumbing.http import View, wants_json
from plumbing.resilience import DATABASE_FAULTS


def server_error(request: HttpRequest) -> HttpResponse:
    fault = _fault_behind(sys.exception())
    return unavailable(request, fault) if fault else defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django takes a session that it could not save for one that was deleted meanwhile."""
    fault = _fault_behind(exception)
    return unavailable(request, fault) if fault else defaults.bad_request(request, exception)


def unavailable(request: HttpRequest, fault: BaseException) -> HttpResponse:
    response: HttpResponse
    if wants_json(request):
        response = JsonResponse({"code": Unavailable.code, "detail": Unavailable.detail})
    else:
        # Without the request, since asking who is here needs the database.
        response = HttpResponse(render_to_string("503.html"))
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
    response["Retry-After"] = Unavailable.retry_after
    add_never_cache_headers(response)
    # This line takes the place of a traceback for every request of the outage.
    log_response("The database failed: %s", fault, response=response, request=request)
    return response


class SwallowedFaultMiddleware:
    """A template's `{% if not rows %}` takes any error for false, and so may draw a wrong page."""

    def __init__(self, get_response: View) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        faults: list[Exception] = []

        def watch(execute: Callable[..., Any], *statement: Any) -> Any:
            try:
                return execute(*statement)
            except DATABASE_FAULTS as fault:
                faults.append(fault)
                raise

        with connection.execute_wrapper(watch):
            response = self._get_response(request)
        if faults and response.status_code < 500 and "html" in response.get("Content-Type", ""):
            raise faults[0]
        return response


def _fault_behind(error: BaseException | None) -> BaseException | None:
    while error and not isinstance(error, DATABASE_FAULTS):
        error = error.__context__
    return error
