"""Ending what lets a person in without a password."""

import secrets
import time

from allauth.account import app_settings
from django.core import signing
from django.core.cache import cache
from django.dispatch import Signal

from accounts.models import Invite, Token, UnsentMail, User, new_invite_code

_RESET_SALT = "reset-salt"
_LINKS_ENDED_AT = "links-ended-at"

# Sent with `user`, just before an account that is being switched off is saved.
switched_off = Signal()


def reset_salt() -> str:
    """No backup holds it. One holds everything else that a reset link is made from."""
    return str(cache.get_or_set(_RESET_SALT, secrets.token_hex, timeout=None))


def is_ended_confirmation(key: str) -> bool:
    """A key names only a row's id, which a restore may have given to another address."""
    age = time.time() - cache.get(_LINKS_ENDED_AT, 0)
    try:
        signing.loads(key, salt=app_settings.SALT, max_age=age)
    except signing.BadSignature:
        return True
    return False


def end_mailed_links() -> None:
    """Reset and confirmation links, whether they have been sent or are waiting."""
    UnsentMail.objects.all().delete()
    cache.delete(_RESET_SALT)
    # A key's time is cut to the second.
    cache.set(_LINKS_ENDED_AT, int(time.time()) - 0.5, timeout=None)


def revoke_all_tokens() -> int:
    return Token.objects.all().delete()[0]


def renew_all_invites() -> int:
    invites = list(Invite.objects.all())
    for invite in invites:
        invite.code = new_invite_code()
    return Invite.objects.bulk_update(invites, ["code"])


def end_ways_back(instance: User, **kwargs: object) -> None:
    """Receives a user's `pre_save`. A link that they know could make them another account."""
    if not instance.is_active and User.objects.filter(pk=instance.pk, is_active=True).exists():
        Invite.objects.filter(users=instance).update(code=new_invite_code())
        switched_off.send(User, user=instance)
