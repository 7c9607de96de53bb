"""Throwaway PostgreSQL and Redis servers, on loopback and in temporary folders.

`python -m tests.services COMMAND...` runs a command with TEST_DATABASE_URL and TEST_REDIS_URL set.
"""

import os
import pwd
import random
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from scripts.programs import find, postgres_programs

HOST = "127.0.0.1"
# Below the range that outgoing connections draw from, so none of them can take a port first.
PORTS = range(20000, 32768)
PATIENCE_SECONDS = 60
# Under plain C the database would fold the case of ASCII letters only, unlike a real site's.
LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class ServiceError(Exception):
    pass


def free_port():
    # The system's generator, because tests seed the shared one and would all pick alike.
    for port in random.SystemRandom().sample(PORTS, 200):
        with socket.socket() as probe:
            try:
                probe.bind((HOST, port))
            except OSError:
                continue
            return port
    raise ServiceError(f"Found no free port from {PORTS[0]} to {PORTS[-1]}.")


@contextmanager
def postgres():
    """Yields the URL of an empty database."""
    programs = postgres_programs()
    if programs is None:
        raise ServiceError("PostgreSQL is not installed. On Debian: apt-get install postgresql")
    with tempfile.TemporaryDirectory(prefix="spider-postgres-") as folder:
        # Without a password, any local user could run programs as this one.
        password = secrets.token_hex()
        Path(folder, "password").write_text(password)
        owner = _hand_over(folder, Path(folder, "password"))
        initdb = [programs / "initdb", "--pgdata=data", "--username=spider", "--pwfile=password"]
        initdb += ["--auth=password", "--encoding=UTF8", f"--locale={LOCALE}", "--no-sync"]
        with _process(initdb, folder, **owner) as process:
            if process.wait():
                raise _failure(process, folder)
        port = free_port()
        server = [programs / "postgres", "-D", "data", "-h", HOST, "-p", str(port), "-F"]
        server += ["--unix_socket_directories=", "--max_connections=200"]
        # It would find the tables empty between tests, and the plans for a full one would crawl.
        server += ["--autovacuum=off"]
        with _process(server, folder, **owner) as process:
            _wait_for_line("ready to accept connections", process, folder)
            yield f"postgres://spider:{password}@{HOST}:{port}/postgres"


@contextmanager
def redis(port=None):
    """Yields the server's URL, with no database number. Give a port to restart one."""
    if not shutil.which("redis-server"):
        raise ServiceError("Redis is not installed. On Debian: apt-get install redis-server")
    port = port or free_port()
    server = ["redis-server", "--bind", HOST, "--port", str(port), "--save", ""]
    with (
        tempfile.TemporaryDirectory(prefix="spider-redis-") as folder,
        _process(server, folder) as process,
    ):
        _wait_for_line("ready to accept connections", process, folder)
        yield f"redis://{HOST}:{port}"


@contextmanager
def pgbouncer(database_url):
    """Yields the URL of the same database through a pooler, in transaction mode."""
    server, port = urlsplit(database_url), free_port()
    with tempfile.TemporaryDirectory(prefix="spider-pgbouncer-") as folder:
        Path(folder, "users").write_text(f'"{server.username}" "{server.password}"\n')
        Path(folder, "ini").write_text(
            f"[databases]\n* = host={HOST} port={server.port}\n"
            f"[pgbouncer]\nlisten_addr = {HOST}\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = plain\nauth_file = users\npool_mode = transaction\n"
            # Each transaction gets another server connection than the last, as on a busy site.
            "default_pool_size = 3\nserver_round_robin = 1\n"
        )
        with _process([find("pgbouncer"), "ini"], folder, **_hand_over(folder)) as process:
            _wait_for_line("process up", process, folder)
            yield database_url.replace(f":{server.port}/", f":{port}/")


def _hand_over(*paths):
    """PostgreSQL refuses to run as root. Returns the `Popen` arguments for a user it accepts."""
    if os.geteuid() != 0:
        return {}
    user = pwd.getpwnam("nobody")
    for path in paths:
        os.chown(path, user.pw_uid, user.pw_gid)
    return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}


@contextmanager
def _process(command, folder, **owner):
    with Path(folder, "log").open("w") as log:
        # In a session of its own, so that Ctrl-C stops the tests before their servers.
        process = subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, "LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            **owner,
        )
    try:
        yield process
    finally:
        _stop(process)


def _stop(process):
    process.send_signal(signal.SIGINT)
    try:
        process.wait(PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def _wait_for_line(line, process, folder):
    """Reads the log: an answer on the port could come from another server that took it first."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while line not in Path(folder, "log").read_text().lower():
        if process.poll() is not None or time.monotonic() > deadline:
            raise _failure(process, folder)
        time.sleep(0.02)


def _failure(process, folder):
    return ServiceError(f"{process.args[0]} did not start:\n{Path(folder, 'log').read_text()}")


def _leave(number, _frame):
    """Unwinds on the first signal and ignores the rest, so that the clean-up always finishes."""
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    sys.exit(128 + number)


def main(command):
    if not command:
        return "usage: python -m tests.services COMMAND... | --installed"
    if command == ["--installed"]:
        return 0 if postgres_programs() and shutil.which("redis-server") else 1
    for number in STOP_SIGNALS:
        signal.signal(number, _leave)
    try:
        with ExitStack() as stack:
            urls = {
                "TEST_DATABASE_URL": stack.enter_context(postgres()),
                "TEST_REDIS_URL": stack.enter_context(redis()),
            }
            process = subprocess.Popen(command, env=os.environ | urls)
            stack.callback(_stop, process)
            status = process.wait()
    except (ServiceError, OSError) as error:
        return f"tests.services: {error}"
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
