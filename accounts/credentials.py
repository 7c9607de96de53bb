"""Ending, for everyone at once, what lets a person in without a password."""

import secrets

from django.core.cache import cache

from accounts.models import Invite, Token, UnsentMail, new_invite_code

_RESET_SALT = "reset-salt"


def reset_salt() -> str:
    return str(cache.get(_RESET_SALT, ""))


def end_mailed_links() -> None:
    """Reset links, whether they have been sent or are waiting."""
    UnsentMail.objects.all().delete()
    cache.set(_RESET_SALT, secrets.token_hex(), timeout=None)


def revoke_all_tokens() -> int:
    return Token.objects.all().delete()[0]


def renew_all_invites() -> int:
    invites = list(Invite.objects.all())
    for invite in invites:
        invite.code = new_invite_code()
    return Invite.objects.bulk_update(invites, ["code"])
