"""A site as an operator has one: a data folder, some variables, and real `spider` processes."""

import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from datetime import timedelta
from functools import cached_property
from http.client import HTTPConnection
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import django
import httpx

from tests.harness.processes import ROOT, SPIDER, await_start, environment, eventually
from tests.services import HOST, free_port

QUICK_SETTINGS = "tests.harness.quick_settings"
REAL_SETTINGS = "spider_site.settings"
LAUNCHER = Path(__file__).with_name("launcher.py")


class Web(NamedTuple):
    process: subprocess.Popen
    port: int


class Site:
    """It is on SQLite unless given a DATABASE_URL. Given `now`, its clock stands still there.

    Closing it stops its processes.
    """

    backstage = "tests.harness.backstage"
    # Where its processes start.
    root = ROOT
    # The servers that it has to itself, if any. See `production_site`.
    postgres = redis = None

    def __init__(self, folder, now=None, settings=QUICK_SETTINGS, **variables):
        self.folder, self.now, self.log = folder, now, folder.with_suffix(".log")
        self.environment = environment(folder, DJANGO_SETTINGS_MODULE=settings, **variables)
        # A program that each command is run through.
        self.prefix = ()
        self._running = ExitStack()

    def close(self):
        self._running.close()

    # Commands

    def run(self, *arguments, **options):
        return self._run(self._command(*arguments), **options)

    def spider(self, *arguments, **options):
        """The output of a command that must succeed."""
        return _output(self.run(*arguments, **options))

    def refusal(self, *arguments):
        """The message of a command that must fail cleanly."""
        result = self.run(*arguments)
        assert (result.returncode, "Traceback" in result.stderr) == (1, False), result.stderr
        return result.stderr

    def shell(self, code):
        return self.spider("shell", "--no-imports", "--command", code)

    def python(self, script, *arguments):
        return _output(self._run(_python(script, *arguments)))

    # Its database

    def query(self, sql, *values):
        """On the SQLite file in its data folder."""
        with closing(sqlite3.connect(self.folder / "spider.sqlite3")) as database, database:
            return database.execute(sql, values).fetchall()

    def call(self, function, *arguments, **options):
        """Runs a function of the backstage module, or `sibling.function`, on the database."""
        sibling, _, function = function.rpartition(".")
        module = f"{self.backstage.rpartition('.')[0]}.{sibling}" if sibling else self.backstage
        return self._orm.submit(_call, module, function, arguments, options).result()

    # Processes that run until they are stopped

    def serve(self, processes=1, port=None, worker=False):
        options = [f"--processes={processes}", *([] if worker else ["--no-worker"])]
        return self.listen(*self._command("serve", *options), port=port)

    def listen(self, *command, port=None):
        port = port or free_port()
        process = self._start([*command, "--host", HOST, "--port", str(port)])
        await_start(process, self.log, lambda: _is_listening(port))
        return Web(process, port)

    @contextmanager
    def serving(self, **options):
        """Within the block it has a web `process`, a `port`, an `address` and an `http` client."""
        with self._stopping_what_starts():
            self.process, self.port = self.serve(**options)
            self.address = f"http://{HOST}:{self.port}"
            with httpx.Client(base_url=self.address, trust_env=False, timeout=60) as self.http:
                yield self

    def wait(self, **length):
        """Moves the clock on. Only while serving."""
        self.now += timedelta(**length)
        order = f"{self.now.timestamp()}\n"
        print(order, end="", file=self.process.stdin, flush=True)
        assert order in self.process.stdout

    def work(self, *arguments):
        return self._start(self._command("worker", *arguments))

    def work_until(self, is_done, only, seconds=120):
        with self._stopping_what_starts():
            self.work("--only", only)
            eventually(is_done, seconds)

    def _command(self, *arguments):
        program = _python(LAUNCHER, self.now.timestamp()) if self.now else [SPIDER]
        return [*self.prefix, *program, *map(str, arguments)]

    def _run(self, command, **options):
        options = {"input": "", "capture_output": True, "text": True, "timeout": 300, **options}
        return subprocess.run(command, env=self.environment, **options)

    def _start(self, command):
        with self.log.open("a") as log:
            streams = {"stdout": log, "stderr": log}
            if self.now:
                streams |= {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            process = subprocess.Popen(
                command, env=self.environment, cwd=self.root, text=True, **streams
            )
        self._running.enter_context(process)
        self._running.callback(process.terminate)
        return process

    @contextmanager
    def _stopping_what_starts(self):
        earlier = self._running
        try:
            with ExitStack() as self._running:
                yield
        finally:
            self._running = earlier

    @cached_property
    def _orm(self):
        """This process may have other settings, or none, so the ORM gets a process of its own."""
        pool = ProcessPoolExecutor(1, get_context("spawn"), _set_up, (self.environment,))
        self._running.callback(delattr, self, "_orm")
        return self._running.enter_context(pool)


def _python(script, *arguments):
    # -P keeps the script's folder off the import path, so PYTHONPATH or the install says whose
    # code runs.
    return [sys.executable, "-P", script, *map(str, arguments)]


def _output(result):
    assert result.returncode == 0, (result.stdout, result.stderr)
    return result.stdout


def _is_listening(port):
    """The port opens before the site has migrated, so only an answer tells."""
    with closing(HTTPConnection(HOST, port, timeout=60)) as connection:
        try:
            connection.request("GET", "/livez")
            connection.getresponse()
        except OSError:
            return False
    return True


def _set_up(variables):
    os.environ.clear()
    os.environ.update(variables)
    django.setup()


def _call(module, function, arguments, options):
    try:
        return getattr(import_module(module), function)(*arguments, **options)
    finally:
        django.db.connection.close()
