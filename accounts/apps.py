from typing import Any

from allauth.account.signals import password_reset
from allauth.core import ratelimit
from django.apps import AppConfig
from django.http import HttpRequest

from accounts import usernames


def lift_lock_out(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    """Whoever resets a password has often just locked themselves out by guessing at it."""
    ratelimit.clear(request, action="login_failed", key=usernames.fold(user.username))


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = "Players"

    def ready(self) -> None:
        password_reset.connect(lift_lock_out)
