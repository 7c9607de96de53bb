"""The fast cache: Redis if there is one, and otherwise this process's memory.

It holds only rate-limit counters and the answers to forms just sent, so an outage stops nothing.
"""

from typing import cast

from django.core.cache import BaseCache, caches
from django.utils.connection import ConnectionProxy

fast_cache = cast(BaseCache, ConnectionProxy(caches, "fast"))


def count_up(key: str, timeout: int, by: int) -> int:
    """Add, atomically, to a counter that starts at 0 and lasts `timeout` seconds."""
    cache = caches["fast"]
    if hasattr(cache, "count_up"):
        return int(cache.count_up(key, timeout, by))
    return count_in(cache, key, timeout, by)


def count_in(cache: BaseCache, key: str, timeout: int, by: int) -> int:
    return by if cache.add(key, by, timeout) else cache.incr(key, by)
