from collections.abc import Iterable
from typing import Any

from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request

_JSON = "application/json"


class QuickNegotiation(DefaultContentNegotiation):
    """DRF's, without parsing any media type for a request that plainly asks for JSON."""

    def select_renderer(
        self, request: Request, renderers: Iterable[Any], format_suffix: str | None = None
    ) -> Any:
        first, *_ = renderers = list(renderers)
        meta = request._request.META
        if meta.get("HTTP_ACCEPT") == _JSON == first.media_type and not meta.get("QUERY_STRING"):
            return first, _JSON
        return super().select_renderer(request, renderers, format_suffix)
