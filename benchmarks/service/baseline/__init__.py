"""The yardstick: the same work done the stock way, on the same PostgreSQL, Redis and uvicorn."""

import secrets
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from tests.harness.site import Site, Web


@contextmanager
def baseline_beside(site: Site) -> Iterator[tuple[Site, Web]]:
    database = f"baseline_{secrets.token_hex(4)}"
    site.postgres.query(f"CREATE DATABASE {database}")
    project = Site(
        site.folder,
        settings=f"{__name__}.settings",
        DATABASE_URL=site.postgres.url(database),
        REDIS_URL=site.redis.url,
    )
    project.backstage = f"{__name__}.backstage"
    with closing(project):
        project.call("prepare")
        uvicorn = (sys.executable, "-m", "uvicorn", f"{__name__}.asgi:application")
        options = ("--log-level=warning", "--no-proxy-headers", "--ws-per-message-deflate=false")
        yield project, project.listen(*uvicorn, *options, "--timeout-keep-alive=75")
