import ipaddress
import os
import signal
import socket
import tempfile
import time
from contextlib import suppress
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import connection
from django.urls import reverse

from accounts import first_admin
from games.challenges.actions.boards import settle_due
from games.challenges.dailies import has_todays_deals
from plumbing.resilience import DATABASE_FAULTS
from spider_site.background.nightly import back_up_nightly
from spider_site.background.supervisor import CHORES, SEARCHES, ChildProcess, supervised
from spider_site.background.time_off import allow_for_time_off
from spider_site.management.serving_command import ServingCommand
from spider_site.server import startup
from spider_site.server.web import SHUTDOWN_SECONDS, raise_file_limit, web_server

PATIENCE_SECONDS = 120
MAX_PROCESSES = 64


class Command(ServingCommand):
    help = "Migrates, makes today's deals, and runs the site, its workers and its backups."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--processes", type=int, default=1, help="web processes; several need REDIS_URL"
        )
        parser.add_argument(
            "--no-worker", action="store_true", help="leave background work to `spider worker`"
        )

    def handle(
        self, *args: Any, host: str, port: int, processes: int, no_worker: bool, **options: Any
    ) -> None:
        _check_processes(processes)
        startup.check_data_folder()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        raise_file_limit()
        # Listening first finds a taken port before anything has changed.
        with suppress(KeyboardInterrupt), self.listen(host, port) as listener:
            self.say(f"Preparing the database and files in {settings.SPIDER_DATA_DIR}")
            startup.migrate()
            with suppress(*DATABASE_FAULTS):
                allow_for_time_off()
            stop = Event()
            with supervised([] if no_worker else [SEARCHES, CHORES], stop):
                if settings.SPIDER_BACKUPS:
                    Thread(target=back_up_nightly, args=(stop,), daemon=True).start()
                startup.collect_static()
                if not no_worker:
                    # What fell due while the site was off is done before anyone can look.
                    settle_due()
                    self._await_deals()
                name = _name_of(host, listener)
                self._greet(name, listener)
                connection.close()
                _serve(listener, name, processes, stop)

    def _await_deals(self) -> None:
        if not has_todays_deals():
            self.say("Proving today's deals winnable. A first start also compiles the solver.")
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not has_todays_deals():
                if time.monotonic() > deadline:
                    self.say("That is taking long. The site will show the deals once it has them.")
                    break
                time.sleep(0.2)

    def _greet(self, name: str, listener: socket.socket) -> None:
        address = f"http://{name}:{listener.getsockname()[1]}"
        public = settings.SPIDER_PUBLIC_URL or address
        self.say(f"\nSpider is running at {public}/")
        if settings.SPIDER_PUBLIC_URL:
            self.say(f"It listens on {address}/")
        elif _is_everywhere(listener):
            self.say("To let other machines in, set SPIDER_PUBLIC_URL to the address they use.")
        if settings.SECURE_PROXY_SSL_HEADER and not settings.ALLAUTH_TRUSTED_PROXY_COUNT:
            self.say("Set SPIDER_TRUSTED_PROXIES, or all players share the proxy's rate limits.")
        if code := first_admin.code_to_show():
            link = public + reverse("first-admin", args=[code])
            self.say(f"To make your admin account, open this link. It works once.\n\n  {link}\n")
        self.say("Ctrl-C stops it.")


def _check_processes(processes: int) -> None:
    if not 1 <= processes <= MAX_PROCESSES:
        raise CommandError(f"--processes must be from 1 to {MAX_PROCESSES}.")
    if processes > 1 and not settings.SPIDER_HAS_REDIS:
        raise CommandError(
            "Several web processes need REDIS_URL, to share rate limits and board changes."
        )


def _serve(listener: socket.socket, name: str, processes: int, stop: Event) -> None:
    if processes == 1:
        settings.ALLOWED_HOSTS.append(name)
        web_server().run([listener])
        return
    fd = listener.fileno()
    web = ChildProcess(("web", "--fd", str(fd), "--name", name), SHUTDOWN_SECONDS + 2, (fd,))
    with tempfile.TemporaryDirectory(prefix="spider-metrics-") as metrics:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics
        with supervised([web] * processes, stop):
            stop.wait()


def _is_everywhere(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_unspecified


def _name_of(host: str, listener: socket.socket) -> str:
    if _is_everywhere(listener):
        return "localhost"
    return f"[{host}]" if ":" in host else host
