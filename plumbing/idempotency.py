"""A form that is sent twice is acted on once, and both sendings get the same answer.

A browser drops the answer to the first click of two, and with it any cookie or one-time key. Django
masks the CSRF token afresh for each page, so an equal body means the same form on the same page.
"""

import pickle
import time
from base64 import urlsafe_b64encode
from http import HTTPStatus

from cryptography.fernet import Fernet
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from plumbing.cache import fast_cache
from plumbing.http import View

# After this, the same form is meant again: say, after going back to it.
REMEMBERED_SECONDS = 10
# Frees the form if the process that took it has died. A repeat holds a thread until then.
_LONGEST_WORK_SECONDS = 15
_POLL_SECONDS = 0.05
_IN_HAND = b""


class _Sending:
    """One form from one browser. Without the browser's cookie, another site could replay it."""

    def __init__(self, request: HttpRequest, csrf_cookie: str) -> None:
        form = repr((csrf_cookie, request.get_full_path(), request.body))
        self.key = "form:" + salted_hmac("spider.form.key", form, algorithm="sha256").hexdigest()
        # An answer may hold a new token or session, and the cache may be written to disk.
        secret = salted_hmac("spider.form.answer", form, algorithm="sha256").digest()
        self._cipher = Fernet(urlsafe_b64encode(secret))

    def earlier_answer(self) -> HttpResponse | None:
        """Waits for one that is on its way. None leaves this sending to be acted on."""
        while not fast_cache.add(self.key, _IN_HAND, _LONGEST_WORK_SECONDS):
            if kept := fast_cache.get(self.key):
                response: HttpResponse = pickle.loads(self._cipher.decrypt(kept))
                return response
            time.sleep(_POLL_SECONDS)
        return None

    def remember(self, response: HttpResponse) -> None:
        fast_cache.set(self.key, self._cipher.encrypt(pickle.dumps(response)), REMEMBERED_SECONDS)


def answer_repeats_alike(get_response: View) -> View:
    """Goes outside the session, CSRF and message middleware, so that it keeps their cookies."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not _is_a_pages_form(request):
            return get_response(request)
        sending = _Sending(request, request.COOKIES[settings.CSRF_COOKIE_NAME])
        if earlier := sending.earlier_answer():
            return earlier
        response = get_response(request)
        if response.status_code >= HTTPStatus.BAD_REQUEST:
            fast_cache.delete(sending.key)
            return response
        sending.remember(response)
        # Logging in replaces the cookie, and a slow second click already has the new one.
        if renewed := response.cookies.get(settings.CSRF_COOKIE_NAME):
            _Sending(request, renewed.value).remember(response)
        return response

    return middleware


def _is_a_pages_form(request: HttpRequest) -> bool:
    return (
        request.content_type == "application/x-www-form-urlencoded"
        and bool(request.COOKIES.get(settings.CSRF_COOKIE_NAME))
        and b"csrfmiddlewaretoken=" in request.body
    )
