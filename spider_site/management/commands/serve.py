import ipaddress
import os
import shlex
import signal
import socket
import sys
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import OperationalError, connection

from games.challenges.dailies import todays_dailies
from games.challenges.errors import NotReady
from spider_site.background.supervisor import supervised
from spider_site.server.web import listen, web_server

PATIENCE_SECONDS = 120


class Command(BaseCommand):
    help = "Migrates, makes today's deals, and runs the site and its background work."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        # Listening first finds a taken port before anything has changed.
        with suppress(KeyboardInterrupt), _listen(host, port) as listener:
            self._migrate()
            with supervised("searches"), supervised("chores"):
                call_command("collectstatic", interactive=False, verbosity=0)
                self._await_deals()
                self._greet(host, listener)
                web_server().run([listener])

    def _migrate(self) -> None:
        self._say(f"Preparing the database and files in {settings.SPIDER_DATA_DIR}")
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except OperationalError as error:
            raise CommandError(f"Cannot open the database: {error}") from error

    def _await_deals(self) -> None:
        if not _has_deals():
            self._say("Proving today's deals winnable. A first start also compiles the solver.")
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not _has_deals():
                if time.monotonic() > deadline:
                    self._say("That is taking long. The site will show the deals once it has them.")
                    break
                time.sleep(0.2)
        connection.close()

    def _greet(self, host: str, listener: socket.socket) -> None:
        bound, port = listener.getsockname()[:2]
        everywhere = ipaddress.ip_address(bound).is_unspecified
        name = "localhost" if everywhere else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(name)

        address = f"http://{name}:{port}"
        self._say(f"\nSpider is running at {settings.SPIDER_PUBLIC_URL or address}/")
        if settings.SPIDER_PUBLIC_URL:
            self._say(f"It listens on {address}/")
        elif everywhere:
            self._say("To let other machines in, set SPIDER_PUBLIC_URL to the address they use.")
        self._say(f"To make an admin, run: {_spider_command()} createsuperuser")
        self._say("Ctrl-C stops it.")

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _has_deals() -> bool:
    try:
        return bool(todays_dailies())
    except NotReady:
        return False


def _listen(host: str, port: int) -> socket.socket:
    try:
        return listen(host, port)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host} port {port}: {error}. Choose another with --host or --port."
        ) from error


def _spider_command() -> str:
    """How to run `spider` on this site's data from another terminal."""
    words = [sys.argv[0]] if os.access(sys.argv[0], os.X_OK) else ["spider"]
    if os.environ.get("SPIDER_DATA_DIR"):
        return f"SPIDER_DATA_DIR={shlex.join([str(settings.SPIDER_DATA_DIR), *words])}"
    return shlex.join(words)
