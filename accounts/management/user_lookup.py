from django.core.management.base import CommandError

from accounts.models import User


def user_named(username: str) -> User:
    try:
        return User.objects.named(username).get()
    except User.DoesNotExist:
        raise CommandError(f"There is no player named {username!r}.") from None
