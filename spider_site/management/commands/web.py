import socket
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from spider_site.background.loop import stop_event
from spider_site.server.web import web_server


class Command(BaseCommand):
    help = "One of the web processes that `spider serve --processes` runs. Not for use by hand."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--fd", type=int, required=True, help="a listening socket")
        parser.add_argument("--name", required=True, help="one more allowed host")
        parser.add_argument("--supervised", action="store_true")

    def handle(self, *args: Any, fd: int, name: str, supervised: bool, **options: Any) -> None:
        settings.ALLOWED_HOSTS.append(name)
        server, stop = web_server(), stop_event(supervised)

        def shut_down_on_stop() -> None:
            stop.wait()
            server.should_exit = True

        Thread(target=shut_down_on_stop, daemon=True).start()
        server.run([socket.socket(fileno=fd)])
