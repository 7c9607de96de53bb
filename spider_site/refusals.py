"""A page refuses with the status, the words and the wait that the API would give."""

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from rest_framework.exceptions import Throttled

from games.engine import SpiderError
from spider_site.api.errors import handle_exception

_PAGES = {
    "not_ready": "frontend/not_ready.html",
    "throttled": "429.html",
    "unavailable": "503.html",
}


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        is_refusal = isinstance(error, SpiderError | Throttled | OperationalError | InterfaceError)
        answer = handle_exception(error, {"request": request}) if is_refusal else None
        if answer is None:
            return None
        code, status = answer.data["code"], answer.status_code
        headers = {name: value for name, value in answer.items() if name == "Retry-After"}
        if not request.accepts("text/html"):
            return JsonResponse(answer.data, status=status, headers=headers)
        if code == "suspended":
            return redirect("decisions")
        page = render_to_string(
            _PAGES.get(code, "frontend/refused.html"),
            {"status": status, **answer.data},
            # Asking who is here needs the database.
            None if code == "unavailable" else request,
        )
        return HttpResponse(page, status=status, headers=headers)
