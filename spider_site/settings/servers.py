"""Reads DATABASE_URL and REDIS_URL. No error quotes either, since each may hold a password."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, quote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from spider_site.settings import environment

_CREDENTIALS = re.compile(r"(?<=://)[^/?]*@")
_CREDENTIAL_OPTIONS = re.compile(r"[?&](user|username|password)=[^&]*")
# A password may hold these as they are. redis-py would refuse them, and django-environ would
# then stop decoding the password's other escapes.
_ESCAPES = {ord(character): quote(character) for character in "#[]"}


def postgres(name: str) -> dict[str, Any] | None:
    """Django's settings for the server, or None when unset."""
    if not (url := _url(name, "postgres", "postgresql")):
        return None
    with suppress(ValueError):
        database: dict[str, Any] = environ.Env.db_url_config(url)
        options = database.setdefault("OPTIONS", {})
        # django-environ reads 007 as the number 7.
        options |= {k: v for k, v in parse_qsl(urlsplit(url).query) if k in ("user", "password")}
        if options.get("prepare_threshold") == "off":
            options["prepare_threshold"] = None
        if database["NAME"] or options.get("service"):
            return database
    raise ImproperlyConfigured(f"{name} must look like postgres://user:password@host/name.")


def redis_url() -> str:
    if not (url := _url("REDIS_URL", "redis", "rediss", "unix")):
        return ""
    # Imported here so that a site without Redis does not pay for it.
    from redis import ConnectionPool, RedisError

    with suppress(ValueError, TypeError, RedisError):
        # This checks the port and the options, and does not connect.
        ConnectionPool.from_url(url).make_connection()
        return url
    raise ImproperlyConfigured(
        "REDIS_URL must look like redis://:password@host:6379/0, with only redis-py's options."
    )


def _url(name: str, *schemes: str) -> str:
    url = environment.url(name, *schemes)
    # A parser would end the password early, and take the rest for a host, port or database.
    # Those are then named in the error of every connection that fails.
    if "@" in _CREDENTIAL_OPTIONS.sub("", _CREDENTIALS.sub("", url, count=1)):
        raise ImproperlyConfigured(
            f"{name} is ambiguous. In a user or password, write / as %2F and ? as %3F."
            " After the host, write @ as %40."
        )
    return _CREDENTIALS.sub(lambda found: found[0].translate(_ESCAPES), url, count=1)
