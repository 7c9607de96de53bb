"""Links that leave the site, by mail or by hand."""

from urllib.parse import urlsplit

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import User


def public(request: HttpRequest, url: str) -> str:
    """`url` at the site's public address, whichever host this request came in by."""
    if not settings.SPIDER_PUBLIC_URL:
        return request.build_absolute_uri(url)
    return settings.SPIDER_PUBLIC_URL + urlsplit(url)._replace(scheme="", netloc="").geturl()


def password_reset(request: HttpRequest, user: User) -> str:
    """The same single-use link that a reset mail carries."""
    parts = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return public(request, reverse("account_reset_password_from_key", kwargs=parts))
