"""The mail server. docs/operators/administration.md explains an operator's choices."""

import re
from email.utils import parseaddr
from urllib.parse import unquote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import DNS_NAME
from django.utils.encoding import punycode

from spider_site.settings import environment

_SMTP = ("smtp+tls", "smtp+ssl", "smtp")
_SSL_PORT = 465


def _fault_in(url: str) -> str:
    """What django-environ would misread or ignore. Any part may hold the password: quote none."""
    example = (
        "must look like smtp+tls://user:password@host:587, with the user and password URL-encoded "
        "and nothing after the port. Only the scheme chooses encryption."
    )
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        return example
    if parts.scheme not in _SMTP:
        return "must start with smtp+tls:// (STARTTLS), smtp+ssl:// (port 465) or smtp:// (no TLS)."
    if not parts.hostname or port == 0 or parts.path.strip("/") or parts.query or parts.fragment:
        return example
    if port == _SSL_PORT and parts.scheme != "smtp+ssl":
        return "must start with smtp+ssl:// for port 465."
    if bool(parts.username) != bool(parts.password):
        return "must have both a user and a password, or neither."
    if not unquote(parts.netloc.rpartition("@")[0]).isascii():
        return "must have an ASCII user and password, since Python can log in with no others."
    return ""


_url = environment.text("EMAIL_URL", "consolemail://")
SPIDER_SENDS_MAIL = _url not in ("consolemail://", "dummymail://")
if SPIDER_SENDS_MAIL and (_fault := _fault_in(_url)):
    raise ImproperlyConfigured(f"EMAIL_URL {_fault}")
globals().update(environ.Env.email_url_config(_url))

# For each step of a try. Only other mail waits meanwhile.
EMAIL_TIMEOUT = 20
_public_host = urlsplit(environment.public_url()).hostname or "localhost"
DEFAULT_FROM_EMAIL = environment.text("SPIDER_EMAIL_FROM", f"spider@{_public_host}")

# The name given to the mail server, and in Message-ID. The machine's own may be a container's id,
# and many servers refuse a name without a domain.
_sender_domain = parseaddr(DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
if _names := [name for name in (_public_host, _sender_domain) if re.search(r"\.\D[\w-]*$", name)]:
    DNS_NAME._fqdn = punycode(_names[0])
