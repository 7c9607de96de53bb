"""A private site shows a visitor only the views that are marked `login_not_required`.

Django's own middleware for this acts once a view is found and its CSRF check has passed, so its
answers would tell real addresses from unknown ones. It would also leave the whole API open.
"""

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import Resolver404, resolve
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException, AuthenticationFailed, NotAuthenticated

from accounts.authentication import token_of
from frontend.views.guards import log_in_again
from plumbing.http import View, wants_json
from spider_site.limits import STRAYS, over


def keep_visitors_out(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SPIDER_PRIVATE and (refusal := _refusal(request)):
            add_never_cache_headers(refusal)
            return refusal
        return get_response(request)

    return middleware


def _refusal(request: HttpRequest) -> HttpResponse | None:
    if _is_open(request.path_info) or request.user.is_authenticated:
        return None
    try:
        if request.path_info.startswith("/api/") and token_of(request):
            return None
    except AuthenticationFailed as error:
        return _unauthorized(error)
    if wants_json(request):
        return _unauthorized(NotAuthenticated(_("This site is private. Log in, or send a token.")))
    # The limit on strays counts each 401 by itself, but no redirect.
    return over(STRAYS, request) or _to_log_in(request)


def _is_open(path: str) -> bool:
    try:
        view = resolve(path).func
    except Resolver404:
        return False
    # DRF marks every view that it makes, so on those only a mark on `dispatch` counts.
    marked = view.cls.dispatch if hasattr(view, "cls") else view
    return not getattr(marked, "login_required", True)


def _unauthorized(error: APIException) -> HttpResponse:
    body = {"code": error.get_codes(), "detail": error.detail}
    return JsonResponse(body, status=error.status_code, headers={"WWW-Authenticate": "Token"})


def _to_log_in(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return log_in_again(request)
    return redirect_to_login(request.get_full_path())
