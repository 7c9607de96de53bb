"""A site as an operator has it: a data folder and some variables."""

import json
import os
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import pytest

from tests.services import free_port
from tests.site.running import SPIDER, environment, eventually

ROOT = Path(__file__).parents[3]


def need(found, what):
    if not found:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"{what} is not installed: run scripts/test")
    return found


@contextmanager
def running(command, log, is_ready, **options):
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output, **options) as process,
    ):

        def probe():
            assert process.poll() is None, log.read_text()
            return is_ready()

        try:
            eventually(probe)
            yield process
        finally:
            process.terminate()


def answers(http, path="/healthz"):
    try:
        return http.get(path).status_code == 200
    except httpx.TransportError:
        return False


def query(site, sql, *values):
    """On the SQLite file in its data folder."""
    with closing(sqlite3.connect(site.folder / "spider.sqlite3")) as database, database:
        return database.execute(sql, values).fetchall()


class Site:
    def __init__(self, folder, **variables):
        self.folder = folder
        self.environment = environment(folder, **variables)
        self.database_url = variables.get("DATABASE_URL")
        self.prefix = ()

    def run(self, *arguments, **options):
        options = {"capture_output": True, "text": True, "timeout": 120, **options}
        command = [*self.prefix, SPIDER, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, **options)

    def do(self, *arguments, **options):
        """The output of a command that must succeed."""
        result = self.run(*arguments, **options)
        assert result.returncode == 0, (result.stdout, result.stderr)
        return result.stdout

    def refusal(self, *arguments):
        result = self.run(*arguments)
        assert (result.returncode, "Traceback" in result.stderr) == (1, False), result.stderr
        return result.stderr

    def python(self, code):
        return self.do("shell", "--no-imports", "--command", code, cwd=ROOT)

    def rows(self):
        return json.loads(self.python("from tests.operations.club import *; print_rows()"))

    @contextmanager
    def serving(self, until="/healthz"):
        port = free_port()
        command = [SPIDER, "serve", "--no-worker", "--port", str(port)]
        log = self.folder.with_suffix(".log")
        with (
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=20) as http,
            running(command, log, lambda: answers(http, until), env=self.environment),
        ):
            yield http
