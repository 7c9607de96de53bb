"""The link that makes a new site's first admin. It is shown only where the site is run."""

import secrets
from typing import Any

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.crypto import constant_time_compare

from accounts.models import NAME_TAKEN, User
from accounts.signup import InviteSpent, SignupForm

_KEY = "first-admin"


def code_to_show() -> str:
    """The same at each start until there is an admin, and from then on ""."""
    if _has_admin():
        cache.delete(_KEY)
        return ""
    return str(cache.get_or_set(_KEY, secrets.token_hex(16), timeout=None))


def is_valid(code: str) -> bool:
    expected = cache.get(_KEY)
    return bool(expected) and constant_time_compare(code, expected) and not _has_admin()


def _has_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()


class FirstAdminForm(SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, invite="", **kwargs)
        del self.fields["email"]

    def clean_username(self) -> str:
        """An admin may take a reserved name."""
        username: str = get_adapter().clean_username(self.cleaned_data["username"], shallow=True)
        if User(username=username).name_is_taken():
            raise ValidationError(NAME_TAKEN, code="unique")
        return username

    @transaction.atomic
    def make_admin(self) -> User:
        """Raises InviteSpent or ValidationError if a rival got there first."""
        if not cache.delete(_KEY):
            raise InviteSpent
        data = self.cleaned_data
        return User.objects.create_superuser(data["username"], password=data["password1"])
