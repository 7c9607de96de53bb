"""Who must verify an email address before logging in."""

from typing import Any

from allauth.account import stages
from allauth.account.utils import has_verified_email
from django.conf import settings

from accounts.models import User


def is_on() -> bool:
    return settings.ACCOUNT_EMAIL_VERIFICATION == "mandatory"


def is_awaited(user: User) -> bool:
    """Whether the user is kept out until they follow the link in their mail.

    While verification is on, sign-up demands an address. An account without one is older, or was
    made by an admin, and could never get in. Superusers must get in before mail works.
    """
    return is_on() and bool(user.email) and not user.is_superuser and not has_verified_email(user)


class EmailVerificationStage(stages.EmailVerificationStage):
    def handle(self) -> Any:
        # There is no user when allauth fakes a sign-up, to hide that an address is in use.
        if isinstance(self.login.user, User) and not is_awaited(self.login.user):
            return None, True
        return super().handle()  # type: ignore[no-untyped-call]
