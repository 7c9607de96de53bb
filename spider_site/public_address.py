"""A request for another host, or by plain http, is led to the site's public address."""

from hashlib import sha256

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from plumbing import proxies
from plumbing.addresses import address_of
from plumbing.cache import count_up
from plumbing.http import View, wants_json

# Health checks and scrapers come straight to the process, by any name and past the proxy.
PROBES = ("/healthz", "/livez", "/metrics")
# A proxy that spoils one request spoils the redirected one too, and a browser would go round.
MAX_REDIRECTS = 3
LOOP_SECONDS = 5


def lead_to_public_address(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info in PROBES:
            request.META["HTTP_HOST"] = "localhost"
        elif problem := _problem_with(request):
            response = _redirect(request) or _explain(request, problem)
            add_never_cache_headers(response)
            return response
        return get_response(request)

    return middleware


def _problem_with(request: HttpRequest) -> str:
    problems = []
    try:
        request.get_host()
    except DisallowedHost:
        problems.append(proxies.report(proxies.wrong_host(request)))
    if settings.SECURE_PROXY_SSL_HEADER and not request.is_secure():
        problems.append(proxies.wrong_scheme(request))
        # With the header, it is most likely a player who typed http.
        if _lacks_scheme(request):
            proxies.report(problems[-1])
    return " ".join(problems)


def _lacks_scheme(request: HttpRequest) -> bool:
    return bool(settings.SECURE_PROXY_SSL_HEADER) and "X-Forwarded-Proto" not in request.headers


def _redirect(request: HttpRequest) -> HttpResponse | None:
    """None where it cannot help."""
    if not settings.SPIDER_PUBLIC_URL or request.method not in ("GET", "HEAD"):
        return None
    if "X-Forwarded-For" in request.headers and _lacks_scheme(request):
        return None
    target = settings.SPIDER_PUBLIC_URL + request.get_full_path()
    who = f"{address_of(request)} {request.headers.get('User-Agent')} {target}"
    tries = count_up(f"redirects:{sha256(who.encode()).hexdigest()}", LOOP_SECONDS, 1)
    return HttpResponsePermanentRedirect(target) if tries <= MAX_REDIRECTS else None


def _explain(request: HttpRequest, problem: str) -> HttpResponse:
    proxies.report(problem)
    if wants_json(request):
        return JsonResponse({"code": "bad_request", "detail": problem}, status=400)
    context = {"status": 400, "problem": problem, "public_url": settings.SPIDER_PUBLIC_URL}
    return HttpResponse(render_to_string("frontend/wrong_address.html", context), status=400)
