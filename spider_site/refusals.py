"""A page refuses with the status, the words and the wait that the API would give."""

from math import ceil

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views.defaults import page_not_found
from rest_framework.exceptions import Throttled

from accounts.models import User
from games.api.errors import handle_exception
from games.engine import SpiderError
from games.play.errors import NotFound
from plumbing.http import wants_json
from plumbing.resilience import DATABASE_FAULTS


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, NotFound):
            return page_not_found(request, error)
        if isinstance(error, DatabaseError) and _has_lost_its_account(request, error):
            error = User.DoesNotExist()
        return refusal(request, error)


def _has_lost_its_account(request: HttpRequest, error: DatabaseError) -> bool:
    """It was deleted while the request was writing to it."""
    if isinstance(error, DATABASE_FAULTS) or not request.user.is_authenticated:
        return False
    return not User.objects.filter(pk=request.user.pk).exists()


def refusal(request: HttpRequest, error: Exception) -> HttpResponse | None:
    is_refusal = isinstance(error, SpiderError | Throttled | User.DoesNotExist)
    answer = handle_exception(error, {"request": request}) if is_refusal else None
    if answer is None:
        return None
    code, status = answer.data["code"], answer.status_code
    if code == "suspended" and request.accepts("text/html"):
        return redirect("decisions")
    headers = {"Cache-Control": "no-store"}
    headers |= {name: value for name, value in answer.items() if name == "Retry-After"}
    if wants_json(request):
        return JsonResponse(answer.data, status=status, headers=headers)
    heading = _("This is not ready yet") if code == "not_ready" else _("That could not be done")
    minutes = ceil(int(headers.get("Retry-After", 0)) / 60)
    page = render_to_string(
        "429.html" if code == "throttled" else "frontend/error.html",
        {"status": status, "heading": heading, "minutes": minutes, **answer.data},
        request,
    )
    return HttpResponse(page, status=status, headers=headers)
