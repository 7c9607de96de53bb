"""What each handler of the API declares about itself."""

from collections.abc import Callable
from typing import Any, TypeVar

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.serializers import Serializer
from rest_framework.throttling import BaseThrottle

from games.api.limits import CALLS
from plumbing.lanes import LaneName, handler_of, in_lane
from plumbing.limits import Limit

Handler = TypeVar("Handler", bound=Callable[..., object])
NO_CONTENT = {204: None}


def route(
    summary: str,
    responses: Any,
    *,
    body: type[Serializer[Any]] | None = None,
    query: type[Serializer[Any]] | None = None,
    limit: Limit = CALLS,
    lane: LaneName = LaneName.PAGES,
    **schema: Any,
) -> Callable[[Handler], Handler]:
    """The handler's docstring is its description in the API's reference."""
    schema = {"summary": summary, "parameters": [query] if query else [], **schema}

    def declare(handler: Handler) -> Handler:
        vars(handler)["limit"] = limit
        return extend_schema(request=body, responses=responses, **schema)(in_lane(lane)(handler))

    return declare


class RouteThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        getattr(handler_of(view, request.method), "limit", CALLS).spend(request._request)
        return True
