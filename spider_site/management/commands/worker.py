import argparse
import os
import signal
import sys
from threading import Event, Thread
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from spider_site.chores import CHORES, work


class Command(BaseCommand):
    help = "Does the background work until stopped. `spider serve` already runs one."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--supervised", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *args: Any, supervised: bool, **options: Any) -> None:
        stop = Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        if supervised:
            Thread(target=_stop_with_parent, args=(stop,), daemon=True).start()
        work(CHORES, stop)


def _stop_with_parent(stop: Event) -> None:
    # Unbuffered: a thread blocked inside sys.stdin would hold its lock at shutdown.
    os.read(sys.stdin.fileno(), 1)
    stop.set()
