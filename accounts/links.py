"""A password reset link, for staff to pass on by hand."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import User
from plumbing.addresses import public_url


def password_reset(request: HttpRequest, user: User) -> str:
    """The same single-use link that a reset mail carries."""
    parts = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return public_url(request, reverse("account_reset_password_from_key", kwargs=parts))
