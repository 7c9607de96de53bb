"""The database, the cache, the channel layer and static files."""

from typing import Any

from spider_site.settings import environment, servers

SPIDER_DATA_DIR = environment.data_dir()

if _database := servers.postgres("DATABASE_URL"):
    # The threads are few and fixed, so each keeps a connection. In an outage a pool would make
    # every request wait its turn for one, where this answers 503 at once.
    _database |= {"ENGINE": "plumbing.postgres", "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    _database["OPTIONS"] = {
        "connect_timeout": 2,
        # Only for `prepared_cursor`: the ORM's own statements are never prepared.
        "prepare_threshold": 0,
        # These notice a server that vanished without hanging up.
        "keepalives_idle": 60,
        "tcp_user_timeout": 10_000,
        **_database["OPTIONS"],
    }
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": SPIDER_DATA_DIR / "spider.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # SQLite has no row locks: taking the write lock at BEGIN does their job.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # An acknowledged move survives a power cut by FULL, and on macOS by fullfsync too.
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

SPIDER_BACKUPS = environment.count("SPIDER_BACKUPS", 7)
# Backups cannot go through a pooler.
SPIDER_DIRECT_DATABASE = servers.postgres("SPIDER_DIRECT_DATABASE_URL")

CACHES: dict[str, dict[str, Any]] = {"default": {"BACKEND": "accounts.cache.DatabaseCache"}}
CHANNEL_LAYERS: dict[str, dict[str, Any]]
_redis_url = servers.redis_url()
SPIDER_HAS_REDIS = bool(_redis_url)
if SPIDER_HAS_REDIS:
    CACHES["fast"] = {
        "BACKEND": "plumbing.redis_cache.ResilientRedisCache",
        "LOCATION": _redis_url,
        "OPTIONS": {"socket_connect_timeout": 0.5, "socket_timeout": 0.5},
    }
    CHANNEL_LAYERS = {
        "default": {
            # The list-based Redis layer drops idle listeners and stays deaf after a restart.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": _redis_url, "socket_connect_timeout": 1}]},
        },
    }
else:
    CACHES["fast"] = {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        # The day's quotas live here, and the default of 300 entries would evict them.
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels.layers.InMemoryChannelLayer",
            # By default it would forget the relay after a day.
            "CONFIG": {"group_expiry": 100 * 365 * 24 * 60 * 60},
        },
    }

STATIC_URL = "/static/"
STATIC_ROOT = SPIDER_DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "spider_site.static.ReleaseStorage"},
}
