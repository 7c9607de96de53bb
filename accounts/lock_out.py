"""What stops guessing: the count of wrong passwords for a name, and codes that work once."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.signals import password_reset
from allauth.core import ratelimit
from allauth.mfa.models import Authenticator
from allauth.mfa.signals import authenticator_added
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import usernames


def key(name: str) -> str:
    """allauth counts wrong codes under the same limit, by keys that could be usernames."""
    return f"password:{usernames.fold(name)}"


@receiver(password_reset)
def lift(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    """Whoever resets a password has often just locked themselves out by guessing at it."""
    confirmed = EmailAddress.objects.filter(user=user, verified=True)
    for name in (user.username, *confirmed.values_list("email", flat=True)):
        ratelimit.clear(request, action="login_failed", key=key(name))


@receiver(authenticator_added)
def spend_first_code(request: HttpRequest, authenticator: Authenticator, **kwargs: Any) -> None:
    """allauth checks the code that sets up an app, but leaves it good for a log-in."""
    if authenticator.type == Authenticator.Type.TOTP:
        authenticator.wrap().validate_code(request.POST["code"])
