"""A throwaway site, run as an operator runs one: real processes, with the rate limits on."""

import os
import subprocess
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import django

from tests.harness import servers
from tests.services import HOST, free_port
from tests.site.running import SPIDER, environment, eventually

ROOT = Path(__file__).parents[2]


class Web(NamedTuple):
    process: subprocess.Popen[bytes]
    port: int


class Project:
    """The processes of one Django project. Closing it stops them."""

    def __init__(self, folder: Path, backstage: str, **variables: str) -> None:
        self.log = folder / "log"
        # Many processes start, and without stored bytecode each would compile Django anew.
        self._environment = environment(folder, PYTHONDONTWRITEBYTECODE="", **variables)
        self._backstage = backstage
        self._running = ExitStack()
        # This process may have other settings, or none, so the ORM gets a process of its own.
        self._orm = self._running.enter_context(
            ProcessPoolExecutor(1, get_context("spawn"), _set_up, (self._environment,))
        )

    def call(self, function: str, *arguments: Any, **options: Any) -> Any:
        """Run a function of the backstage module, or `sibling.function`, on the database."""
        sibling, _, function = function.rpartition(".")
        module = f"{self._backstage.rpartition('.')[0]}.{sibling}" if sibling else self._backstage
        return self._orm.submit(_call, module, function, arguments, options).result()

    def configure(self, **variables: str) -> None:
        """For the processes that start from now on."""
        self._environment = self._environment | variables

    def start(self, *command: str) -> subprocess.Popen[bytes]:
        with self.log.open("a") as log:
            process = subprocess.Popen(
                command, env=self._environment, cwd=ROOT, stdout=log, stderr=log
            )
        self._running.enter_context(process)
        self._running.callback(process.terminate)
        return process

    def listen(self, *command: str, port: int | None = None) -> Web:
        port = port or free_port()
        web = Web(self.start(*command, "--host", HOST, "--port", str(port)), port)
        eventually(lambda: self._answers(web))
        return web

    def close(self) -> None:
        self._running.close()

    def _answers(self, web: Web) -> bool:
        assert web.process.poll() is None, self.log.read_text()
        with closing(HTTPConnection(HOST, web.port, timeout=60)) as connection:
            try:
                connection.request("GET", "/livez")
                connection.getresponse()
            except OSError:
                return False
        return True


class Site(Project):
    """On SQLite unless it is given servers. It has a deal in stock for each of today's dailies."""

    postgres: servers.Postgres
    redis: servers.Redis

    def __init__(self, folder: Path, **variables: str) -> None:
        super().__init__(
            folder,
            "tests.harness.backstage",
            DJANGO_SETTINGS_MODULE="spider_site.settings",
            # The clients stand in for a proxy too, so that each has an address of its own.
            SPIDER_TRUSTED_PROXIES="1",
            **variables,
        )

    def serve(self, processes: int = 1, port: int | None = None) -> Web:
        return self.listen(SPIDER, "serve", "--no-worker", f"--processes={processes}", port=port)

    def work(self, *arguments: str) -> subprocess.Popen[bytes]:
        return self.start(SPIDER, "worker", *arguments)

    def verify(self) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [SPIDER, "verify"], env=self._environment, cwd=ROOT, capture_output=True, text=True
        )

    @property
    def is_on_postgres(self) -> bool:
        return "DATABASE_URL" in self._environment

    def await_listeners(self, count: int) -> None:
        eventually(lambda: self.redis.listeners() == count)


@contextmanager
def production_site(**variables: str) -> Iterator[Site]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="spider-service-")))
        postgres, redis = stack.enter_context(servers.postgres()), servers.Redis()
        stack.callback(redis.stop)
        redis.start()
        site = Site(folder, DATABASE_URL=postgres.url(), REDIS_URL=redis.url, **variables)
        stack.callback(site.close)
        site.postgres, site.redis = postgres, redis
        site.call("prepare")
        yield site


@contextmanager
def sqlite_site() -> Iterator[Site]:
    with (
        TemporaryDirectory(prefix="spider-service-") as folder,
        closing(Site(Path(folder))) as site,
    ):
        site.call("prepare")
        yield site


def _set_up(variables: dict[str, str]) -> None:
    os.environ.clear()
    os.environ.update(variables)
    django.setup()


def _call(module: str, function: str, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
    try:
        return getattr(import_module(module), function)(*arguments, **options)
    finally:
        django.db.connection.close()
