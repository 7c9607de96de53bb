"""Compressing pages without giving away a secret.

If a page holds both a secret and text that an attacker chose, its compressed length tells how much
of the secret they have guessed. This is the BREACH attack. So a page is compressed only if it lacks
one of the two. A view whose page shows nobody else's text may compress it.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page

from plumbing.http import View


def compress(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    return gzip_page(lambda request: response)(request)


def compress_for_visitors(get_response: View) -> View:
    """With no session, a page holds only what anyone with its address may read.

    The CSRF token is no exception, since Django masks it anew for each page.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_public = request.method == "GET" and settings.SESSION_COOKIE_NAME not in request.COOKIES
        is_a_page = is_public and response.get("Content-Type", "").startswith("text/html")
        return compress(request, response) if is_a_page else response

    return middleware
