"""Counts and logs each request."""

import logging
import time

from django.http import HttpRequest, HttpResponse

from plumbing.http import View
from spider_site.operations.metrics import REQUEST_SECONDS, REQUESTS

access_log = logging.getLogger("spider.access")

# Any other method is counted as one, or a client could make up labels without end.
_METHODS = {"GET", "HEAD", "POST", "PUT", "DELETE"}


class OperationsMiddleware:
    def __init__(self, get_response: View) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = self._get_response(request)
        seconds = time.perf_counter() - started

        # The pattern and not the path, which may hold an unlisted id or a reset key.
        route = f"/{request.resolver_match.route}" if request.resolver_match else "other"
        method = request.method if request.method in _METHODS else "other"
        status = response.status_code
        REQUESTS.labels(method, route, status).inc()
        REQUEST_SECONDS.labels(method, route).observe(seconds)
        if access_log.isEnabledFor(logging.INFO):
            ms = round(seconds * 1000, 1)
            fields = {"method": method, "route": route, "status": status, "ms": ms}
            access_log.info("%s %s %s", method, route, status, extra={"fields": fields})
        return response
