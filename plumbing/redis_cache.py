"""Redis as the fast cache, with this process's memory standing in while it is away."""

import logging
import time
from collections.abc import Callable
from typing import Any, TypeVar

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import Redis, RedisError

from plumbing.cache import count_in

logger = logging.getLogger(__name__)

T = TypeVar("T")

# After a failure Redis is left alone this long, so that requests do not each wait for it.
REST_SECONDS = 5

_memory = LocMemCache("redis-fallback", {"OPTIONS": {"MAX_ENTRIES": 100_000}})

# One round trip, where the cache's `incr` takes two, and a new key two more.
_COUNT_UP = """
local count = redis.call("INCRBY", KEYS[1], ARGV[2])
if count == tonumber(ARGV[2]) then redis.call("EXPIRE", KEYS[1], ARGV[1]) end
return count
"""


def _redis_or_memory(in_redis: Callable[[], T], in_memory: Callable[[], T]) -> T:
    if time.monotonic() >= ResilientRedisCache.resting_until:
        try:
            return in_redis()
        except RedisError as error:
            ResilientRedisCache.resting_until = time.monotonic() + REST_SECONDS
            logger.warning("Redis is away, so limits count in this process: %s", error)
    return in_memory()


def _falling_back(name: str) -> Callable[..., Any]:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        return _redis_or_memory(
            lambda: getattr(RedisCache, name)(self, *args, **kwargs),
            lambda: getattr(_memory, name)(*args, **kwargs),
        )

    return method


class _ReusedClient(RedisCacheClient):
    """Django makes a client for each command, and a pool of connections for each socket."""

    _servers: list[str]
    _clients: dict[str, Redis] = {}

    def get_client(self, key: Any = None, *, write: bool = False) -> Redis:
        server = self._servers[0]
        if server not in self._clients:
            self._clients[server] = super().get_client(write=True)
        return self._clients[server]


class ResilientRedisCache(RedisCache):
    resting_until = 0.0

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        # As a list, or Django would split it at each comma and semicolon.
        super().__init__([server], params)
        self._class = _ReusedClient

    def count_up(self, key: str, timeout: int, by: int) -> int:
        client: Any = self._cache.get_client()  # type: ignore[attr-defined]
        return _redis_or_memory(
            lambda: int(client.eval(_COUNT_UP, 1, self.make_key(key), timeout, by)),
            lambda: count_in(_memory, key, timeout, by),
        )

    add = _falling_back("add")
    clear = _falling_back("clear")
    delete = _falling_back("delete")
    get = _falling_back("get")
    incr = _falling_back("incr")
    set = _falling_back("set")
