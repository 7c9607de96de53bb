from typing import Any

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator

from accounts.credentials import reset_salt


class ResetTokens(EmailAwarePasswordResetTokenGenerator):
    """A link stops working when the password changes, so a restore would bring a used one back."""

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        return super()._make_hash_value(user, timestamp) + reset_salt()
