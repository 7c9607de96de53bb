from typing import Any

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator

from accounts.credentials import reset_salt


class ResetTokens(EmailAwarePasswordResetTokenGenerator):
    """Salted, so that a link can neither be made from a backup nor outlive a restore."""

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        return super()._make_hash_value(user, timestamp) + reset_salt()
