"""A Redis cache that carries on from this process's memory while Redis is away.

It holds only rate-limit counters, so an outage loosens the limits and stops nothing.
"""

import logging
import time
from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import Redis, RedisError

logger = logging.getLogger(__name__)

# After a failure Redis is left alone this long, so that requests do not each wait for it.
REST_SECONDS = 5

_memory = LocMemCache("redis-fallback", {"OPTIONS": {"MAX_ENTRIES": 100_000}})


def _falling_back(name: str) -> Callable[..., Any]:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ResilientRedisCache.resting_until:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                ResilientRedisCache.resting_until = time.monotonic() + REST_SECONDS
                logger.warning("Redis is away, so limits count in this process: %s", error)
        return getattr(_memory, name)(*args, **kwargs)

    return method


class _ReusedClient(RedisCacheClient):
    """Django makes a new client for each command, which costs more than the command."""

    def get_client(self, key: Any = None, *, write: bool = False) -> Redis:
        return self._only_client

    @cached_property
    def _only_client(self) -> Redis:
        client: Redis = super().get_client(write=True)
        return client


class ResilientRedisCache(RedisCache):
    resting_until = 0.0

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._class = _ReusedClient

    add = _falling_back("add")
    clear = _falling_back("clear")
    delete = _falling_back("delete")
    get = _falling_back("get")
    incr = _falling_back("incr")
    set = _falling_back("set")
