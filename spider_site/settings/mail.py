"""The mail server. docs/operators/administration.md explains an operator's choices."""

import re
from contextlib import suppress
from email.utils import parseaddr
from typing import Any
from urllib.parse import ParseResult, unquote, urlparse

import environ
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import DNS_NAME
from django.utils.encoding import punycode

from spider_site.settings import environment

_NO_SERVER = ("consolemail://", "dummymail://")


def _is_plain_smtp(url: ParseResult) -> bool:
    """django-environ would ignore `?tls=True`, and take a password's `/` for the host's end."""
    return (
        url.scheme in ("smtp+tls", "smtp+ssl", "smtp")
        and bool(url.hostname)
        and url.port != 0
        and (url.port != 465 or url.scheme == "smtp+ssl")
        and not (url.path.strip("/") or url.query or url.fragment)
        and bool(url.username) == bool(url.password)
        # smtplib can log in with nothing else.
        and unquote(f"{url.username}{url.password}").isascii()
    )


def _mail_settings(text: str) -> dict[str, Any]:
    # A ValueError may quote the password, so it is not shown.
    with suppress(ValueError):
        url = urlparse(text)
        if text in _NO_SERVER or _is_plain_smtp(url):
            return dict(environ.Env.email_url_config(url))
    raise ImproperlyConfigured(
        "EMAIL_URL must look like smtp+tls://user:password@host:587 (STARTTLS),"
        " smtp+ssl://user:password@host:465 (the only scheme for that port) or smtp://host:25"
        " (no encryption), with nothing after the port. Give both a user and a password, in ASCII"
        " and URL-encoded, or neither."
    )


_url = environment.text("EMAIL_URL", "consolemail://")
SPIDER_SENDS_MAIL = _url not in _NO_SERVER
globals().update(_mail_settings(_url))

# For each step of a try. Only other mail waits meanwhile.
EMAIL_TIMEOUT = 20
_public_host = urlparse(environment.public_url()).hostname or "localhost"
DEFAULT_FROM_EMAIL = environment.text("SPIDER_EMAIL_FROM", f"spider@{_public_host}")

# The name given to the mail server, and in Message-ID. The machine's own may be a container's id,
# and many servers refuse a name without a domain.
_sender_domain = parseaddr(DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
if _names := [name for name in (_public_host, _sender_domain) if re.search(r"\.\D[\w-]*$", name)]:
    DNS_NAME._fqdn = punycode(_names[0])
