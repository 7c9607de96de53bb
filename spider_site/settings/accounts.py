"""Sign-up and log-in. docs/operators/administration.md explains an operator's choices."""

from plumbing.bidi import isolate
from spider_site.settings import environment, site

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["accounts.hashers.Argon2InSubprocess"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = ACCOUNT_LOGOUT_REDIRECT_URL = "home"

_ways_in = ("invite", "open") if site.SPIDER_PRIVATE else ("open", "invite")
SPIDER_SIGNUP = environment.choice("SPIDER_SIGNUP", *_ways_in, "closed")
_verify = environment.choice("SPIDER_EMAIL_VERIFICATION", "off", "on") == "on"

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
}
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.reset_tokens.ResetTokens"
ACCOUNT_SESSION_REMEMBER = True
# The password is typed twice because, without an email address, a typo would lose the account.
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*" if _verify else "email", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if _verify else "optional"
# Any account may give any address, so that giving one never tells whether it is in use.
ACCOUNT_PREVENT_ENUMERATION = "strict"
# Otherwise whoever finds a browser logged in could add an address, and reset the password by it.
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_MAX_EMAIL_ADDRESSES = 3
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"[{isolate(site.SPIDER_SITE_NAME)}] "
MFA_TOTP_ISSUER = site.SPIDER_SITE_NAME
# One 30-second step either way, for a slow typist or a wrong clock (RFC 6238, section 5.2).
MFA_TOTP_TOLERANCE = 1
MFA_ALLOW_UNVERIFIED_EMAIL = True

# Every limit below counts over at most this many seconds, so waiting that long clears it.
SPIDER_ACCOUNT_LIMIT_WINDOW = _window = 300
SPIDER_RATE_LIMITS = environment.choice("SPIDER_RATE_LIMITS", "on", "off") == "on"
# The limits per address leave room for a whole club or office behind one router.
ACCOUNT_RATE_LIMITS = SPIDER_RATE_LIMITS and {
    "signup": f"200/{_window}s/ip",
    "login": f"500/{_window}s/ip",
    # Apart, since a reset or a right code clears all of "login_failed", and anyone can have those.
    "login_failed": f"5/{_window}s/key",
    "wrong_password": f"100/{_window}s/ip",
    "reset_password": f"5/{_window}s/key,100/{_window}s/ip",
    "reset_password_from_key": f"100/{_window}s/ip",
    # allauth counts by email address alone, so a stranger could use up the owner's links.
    "confirm_email": None,
    "link_for_account": "1/180s/key",
    "link_from_network": f"5/{_window}s/key",
}

ALLAUTH_TRUSTED_PROXY_COUNT = environment.count("SPIDER_TRUSTED_PROXIES", 0)
