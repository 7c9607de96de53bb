"""Where a request comes from, and where players reach the site."""

import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest
from rest_framework.request import Request

# One home or phone has a whole /64, and changes its address within it.
_IPV6_PREFIX = 64


def address_of(request: HttpRequest | Request) -> str:
    """X-Forwarded-For is believed only as far as SPIDER_TRUSTED_PROXIES says."""
    return _network(get_adapter().get_client_ip(request))


def public_url(request: HttpRequest, url: str) -> str:
    """`url` at the site's public address, whichever host this request came in by."""
    if not settings.SPIDER_PUBLIC_URL:
        return request.build_absolute_uri(url)
    return settings.SPIDER_PUBLIC_URL + urlsplit(url)._replace(scheme="", netloc="").geturl()


@lru_cache(4096)
def _network(address: str) -> str:
    """An IPv4 address, an IPv6 /64, or "" for text that is neither."""
    try:
        ip = ipaddress.ip_address(address)
    except ValueError:
        return ""
    if isinstance(ip, ipaddress.IPv4Address):
        return str(ip)
    return str(ip.ipv4_mapped or ipaddress.ip_network((int(ip), _IPV6_PREFIX), strict=False))
