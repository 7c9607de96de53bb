"""The rate limits on whatever the API's own throttle does not see."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from rest_framework.exceptions import Throttled

from plumbing.limits import Limit
from spider_site.operations.health import healthz, livez
from spider_site.operations.metrics import is_scraper, metrics
from spider_site.refusals import refusal

PAGES = Limit("pages", per_account=600, per_address=1200)
# Apart, so that visitors who share a proxy's address cannot fail its health check.
PROBES = Limit("probes", per_account=1200, per_address=1200)
# These are often turned away before any other limit is reached.
STRAYS = Limit("strays", per_account=1200, per_address=3000)


class LimitMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *arguments: object
    ) -> HttpResponse | None:
        # A 429 from /livez would have the process restarted, and one to the scraper would hide why.
        if view is livez or (view is metrics and is_scraper(request)) or hasattr(view, "cls"):
            return None
        return over(PROBES if view in (healthz, metrics) else PAGES, request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_stray = response.status_code in (401, 403, 404, 406)
        return (is_stray and over(STRAYS, request)) or response


def over(limit: Limit, request: HttpRequest) -> HttpResponse | None:
    try:
        limit.spend(request)
    except Throttled as error:
        return refusal(request, error)
    return None
