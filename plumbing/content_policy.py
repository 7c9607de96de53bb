from csp.middleware import CSPMiddleware
from django.http import HttpRequest, HttpResponseBase


class PagePolicyMiddleware(CSPMiddleware):
    """Nothing in JSON runs, and building its policy was a twentieth of a move's CPU time."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_json = response.get("Content-Type") == "application/json"
        return response if is_json else super().process_response(request, response)
