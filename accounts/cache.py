"""Django's default cache, where allauth keeps lock-outs and used second-factor codes.

It also holds the secrets that no backup may: the first admin's link, and the salt of reset links.
It is in the database, so that neither a restart nor the loss of Redis forgets any of them. Django's
own database cache will not do: it hides a failed write, and wrong passwords would go uncounted.
"""

from datetime import UTC, datetime
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import CacheEntry
from plumbing.cache import fast_cache
from plumbing.pacing import delete_some

# allauth takes such a lock for a moment at each try. Refused tries must not cost a write each.
_LOCK = ":lock"


class DatabaseCache(BaseCache):
    """Its values are JSON."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        current = _entry(key).exclude(expires_at__lte=timezone.now())
        return next(iter(current.values_list("value", flat=True)), default)

    def set(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        CacheEntry.objects.update_or_create(key=_hashed(key), defaults=self._fields(value, timeout))

    def add(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        if key.endswith(_LOCK):
            return fast_cache.add(key, value, timeout)
        with transaction.atomic():
            _entry(key).filter(expires_at__lte=timezone.now()).delete()
            fields = self._fields(value, timeout)
            return CacheEntry.objects.get_or_create(key=_hashed(key), defaults=fields)[1]

    def delete(self, key: Any, version: int | None = None) -> bool:
        return fast_cache.delete(key) if key.endswith(_LOCK) else bool(_entry(key).delete()[0])

    def _fields(self, value: Any, timeout: Any) -> dict[str, Any]:
        ends = self.get_backend_timeout(timeout)
        return {"value": value, "expires_at": ends and datetime.fromtimestamp(ends, UTC)}


def forget_expired_entries() -> bool:
    return delete_some(CacheEntry.objects.filter(expires_at__lte=timezone.now()))


def _entry(key: str) -> QuerySet[CacheEntry]:
    return CacheEntry.objects.filter(key=_hashed(key))


def _hashed(key: str) -> str:
    """allauth's keys hold network addresses and codes."""
    return salted_hmac("spider.cache", key, algorithm="sha256").hexdigest()
