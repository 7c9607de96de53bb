"""Throwaway sites for many players, with a deal in stock for each of today's dailies."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.harness import servers
from tests.harness.site import REAL_SETTINGS, Site

# The clients stand in for a proxy too, so that each has an address of its own.
BEHIND_A_PROXY = {"SPIDER_TRUSTED_PROXIES": "1"}


@contextmanager
def sqlite_site() -> Iterator[Site]:
    with _stocked_site(REAL_SETTINGS) as site:
        yield site


@contextmanager
def production_site(settings: str = REAL_SETTINGS, **variables: str) -> Iterator[Site]:
    with (
        own_servers() as (postgres, redis, urls),
        _stocked_site(settings, **urls, **variables) as site,
    ):
        site.postgres, site.redis = postgres, redis
        yield site


@contextmanager
def own_servers() -> Iterator[tuple[servers.Postgres, servers.Redis, dict[str, str]]]:
    """A PostgreSQL and a Redis, and the variables that lead a site to them."""
    with servers.postgres() as postgres, ExitStack() as stack:
        redis = servers.Redis()
        stack.callback(redis.stop)
        redis.start()
        yield postgres, redis, {"DATABASE_URL": postgres.url(), "REDIS_URL": redis.url}


@contextmanager
def _stocked_site(settings: str, **variables: str) -> Iterator[Site]:
    with TemporaryDirectory(prefix="spider-service-") as scratch:
        site = Site(Path(scratch, "data"), settings=settings, **BEHIND_A_PROXY, **variables)
        with closing(site):
            site.call("prepare")
            yield site
