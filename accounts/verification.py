"""Whose an email address is, and who must confirm one before logging in.

Anyone can give any address. Until it is confirmed it opens nothing, and stands in nobody's way.
"""

from typing import Any

from allauth.account import stages
from allauth.account.models import EmailAddress
from allauth.account.utils import has_verified_email
from django.conf import settings
from django.db.models import QuerySet

from accounts.models import User


def is_on() -> bool:
    return settings.ACCOUNT_EMAIL_VERIFICATION == "mandatory"


def owner_of(email: str) -> QuerySet[User]:
    """The user who has confirmed this address. There is at most one."""
    confirmed = EmailAddress.objects.filter(email=email.lower(), verified=True)
    return User.objects.filter(pk__in=confirmed.values("user"))


def unconfirmed_address(user: User) -> str:
    """One that the user has yet to confirm, or ""."""
    stored = dict(EmailAddress.objects.filter(user=user).values_list("email", "verified"))
    # `createsuperuser` puts an address on the user alone.
    return next(
        (each for each in (user.email.lower(), *stored) if each and not stored.get(each)), ""
    )


def is_awaited(user: User) -> bool:
    """Whether the user is kept out until they follow the link in their mail.

    While verification is on, sign-up demands an address. An account without one is older, or was
    made by an admin, and could never get in. Superusers must get in before mail works.
    """
    return is_on() and bool(user.email) and not user.is_superuser and not has_verified_email(user)


class EmailVerificationStage(stages.EmailVerificationStage):
    def handle(self) -> Any:
        user: Any = self.login.user
        if is_on() and not is_awaited(user):
            return None, True
        return super().handle()  # type: ignore[no-untyped-call]
