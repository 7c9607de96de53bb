"""Every API error is `{"code", "detail"}`."""

from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, status
from rest_framework.response import Response
from rest_framework.views import exception_handler

from accounts.models import User
from games.engine import Refusal, SpiderError
from games.play.errors import Stale
from games.play.players import Player
from games.play.serializers import describe


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case SpiderError():
            return _spider_response(error, context)
        case User.DoesNotExist():
            error = exceptions.NotAuthenticated("This account has just been deleted.")
        case Http404():
            error = exceptions.NotFound(*error.args)
        case SuspiciousOperation():
            error = exceptions.ParseError(str(error), code="bad_request")

    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        response.data = _body(error)
    return response


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    detail = "There is no such route. Every route ends with a slash."
    return JsonResponse({"code": "not_found", "detail": detail}, status=status.HTTP_404_NOT_FOUND)


def _spider_response(error: SpiderError, context: dict[str, Any]) -> Response:
    """The engine knows nothing of HTTP. The service's own errors name their status."""
    code = getattr(error, "status", 422 if isinstance(error, Refusal) else 400)
    response = Response({"code": error.code, "detail": error.detail}, code)
    if isinstance(error, Stale):
        response.data["game"] = describe(error.game, Player.of(context["request"]))
    if seconds := getattr(error, "retry_after", None):
        response["Retry-After"] = str(seconds)
    return response


def _body(error: exceptions.APIException) -> dict[str, Any]:
    if not isinstance(error, exceptions.ValidationError):
        return {"code": error.get_codes(), "detail": str(error.detail)}
    if not isinstance(error.detail, dict):
        return {"code": "invalid", "detail": " ".join(map(str, error.detail))}
    fields = {
        name: [_printable(m) for m in (messages if isinstance(messages, list) else [messages])]
        for name, messages in error.detail.items()
    }
    detail = " ".join(f"{name}: {' '.join(messages)}" for name, messages in fields.items())
    return {"code": "invalid", "detail": detail, "fields": fields}


def _printable(message: object) -> str:
    """A message may quote the input, and JSON input may hold a lone surrogate."""
    return str(message).encode(errors="replace").decode()
