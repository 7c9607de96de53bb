"""PostgreSQL and Redis that can be stopped and started again, on loopback."""

import os
import secrets
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import psycopg
import redis

from tests import services
from tests.harness.processes import eventually
from tests.services import HOST, free_port


class Postgres:
    """Unlike the test suite's server, it syncs each commit to disk as a real one does."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._port, self._password = folder, free_port(), secrets.token_hex()
        (folder / "password").write_text(self._password)
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
            shutil.chown(folder / "password", self._user)
        account = ("--username=spider", "--pwfile=password", "--auth=password")
        self._run("initdb", *account, "--encoding=UTF8", f"--locale={services.LOCALE}", "--no-sync")

    def url(self, database: str = "postgres") -> str:
        return f"postgres://spider:{self._password}@{HOST}:{self._port}/{database}"

    def start(self) -> None:
        options = f"-h {HOST} -p {self._port} --unix_socket_directories="
        self._run("pg_ctl", "start", "--log=log", "-o", options)

    def crash(self) -> None:
        """No checkpoint and no goodbye: the next start must recover from the write-ahead log."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    @property
    def pid(self) -> int | None:
        path = self._folder / "data" / "postmaster.pid"
        return int(path.read_text().split()[0]) if path.exists() else None

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        with psycopg.connect(self.url(), autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def _run(self, program: str, *arguments: str) -> None:
        programs = services.postgres_programs()
        if programs is None:
            raise services.ServiceError("PostgreSQL is not installed.")
        command = [programs / program, "--pgdata=data", *arguments]
        subprocess.run(
            command, cwd=self._folder, user=self._user, stdout=subprocess.DEVNULL, check=True
        )


@contextmanager
def postgres() -> Iterator[Postgres]:
    with TemporaryDirectory(prefix="spider-postgres-") as folder:
        server = Postgres(Path(folder))
        try:
            server.start()
            yield server
        finally:
            if server.pid:
                server.crash()


class Redis:
    """It saves nothing, so it comes back empty."""

    def __init__(self) -> None:
        self._port = free_port()
        self._running = ExitStack()
        self.url = f"redis://{HOST}:{self._port}"
        self.client = redis.Redis.from_url(self.url)

    def start(self) -> None:
        self._running.enter_context(services.redis(self._port))
        self.pid: int = self.client.info("server")["process_id"]

    def stop(self) -> None:
        self.client.close()
        self._running.close()

    def listeners(self) -> int:
        """How many web processes would hear of a board's change."""
        [(_, count)] = self.client.pubsub_numsub("asgi__group__boards")
        return int(count)

    def await_listeners(self, count: int) -> None:
        eventually(lambda: self.listeners() == count)


def family(pid: int) -> list[psutil.Process]:
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]


def cpu_seconds(*pids: int) -> float:
    """User and system time of these processes and their children, living or ended."""
    total = 0.0
    for process in (member for pid in pids for member in family(pid)):
        try:
            total += sum(process.cpu_times()[:4])
        except psutil.NoSuchProcess:
            continue
    return total


def memory_bytes(pid: int) -> int:
    return sum(process.memory_info().rss for process in family(pid))
