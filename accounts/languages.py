"""A reader's language: their account's choice, or else their browser's, or else its default."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from accounts.models import User
from plumbing.http import View
from plumbing.translation import is_offered

# These have only English of ours, which would be mixed with Django's own translations.
_IN_ENGLISH = ("/admin/", "/api/v1/docs/", "/api/v1/schema/")
# A script sends this, so that its page keeps to one language when another tab chooses a new one.
_PAGE_LANGUAGE = "HTTP_PAGE_LANGUAGE"


class BrowserLanguageMiddleware(LocaleMiddleware):
    """It needs no database, so even the page for an outage is in the reader's language."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if request.path_info.startswith(_IN_ENGLISH):
            translation.activate("en")
        elif is_offered(of_the_page := request.META.get(_PAGE_LANGUAGE, "")):
            translation.activate(of_the_page)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        patch_vary_headers(response, ["Cookie", "Page-Language"])
        return super().process_response(request, response)


def follow_the_account(get_response: View) -> View:
    """A page copies the account's choice into the cookie, so that a move need not look for it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_a_page = not request.path_info.startswith(("/api/", *_IN_ENGLISH))
        has_session = settings.SESSION_COOKIE_NAME in request.COOKIES
        may_change = is_a_page and has_session and _PAGE_LANGUAGE not in request.META
        user = request.user
        changes = speak_to(user, request) if may_change and user.is_authenticated else {}
        response = get_response(request)
        for name in changes.keys() - response.cookies.keys():
            _set_cookie(response, name, changes[name])
        return response

    return middleware


def speak_to(user: User, request: HttpRequest) -> dict[str, str]:
    """For the rest of this request. Returns the cookies that the browser has wrong."""
    if not user.language and (choice := visitors_choice(request)):
        _store(user, choice)
    wanted = {settings.LANGUAGE_COOKIE_NAME: user.language, _visitors_cookie(): ""}
    changes = {name: v for name, v in wanted.items() if request.COOKIES.get(name, "") != v}
    if changes:
        request.COOKIES |= changes
        translation.activate(translation.get_language_from_request(request))
    return changes


def visitors_choice(request: HttpRequest) -> str:
    """Empty unless it was made with no account, and no account has come by since."""
    language = request.COOKIES.get(_visitors_cookie(), "")
    return language if is_offered(language) else ""


@login_not_required
# Pages that are written with no request have no token. A browser sends no session with another
# site's form, so that could not change an account.
@csrf_exempt
@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    """It leads back to the page that the form was on."""
    language, response = request.POST.get("language", ""), set_language(request)
    if not is_offered(language):
        return response
    if request.user.is_authenticated:
        _store(request.user, language)
    else:
        _set_cookie(response, _visitors_cookie(), language)
    return response


def _visitors_cookie() -> str:
    """Django's own cookie outlives a log-out, so it may hold somebody else's choice."""
    return f"visitors_{settings.LANGUAGE_COOKIE_NAME}"


def _store(user: User, language: str) -> None:
    user.language = language
    User.objects.filter(pk=user.pk).update(language=language)


def _set_cookie(response: HttpResponse, name: str, language: str) -> None:
    """An empty one is deleted."""
    age = settings.LANGUAGE_COOKIE_AGE if language else 0
    response.set_cookie(name, language, age, secure=settings.LANGUAGE_COOKIE_SECURE, samesite="Lax")
