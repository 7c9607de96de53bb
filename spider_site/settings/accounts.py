"""Sign-up, log-in and mail."""

AUTH_USER_MODEL = "accounts.User"
