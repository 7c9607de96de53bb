import argparse
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from spider_site.background import supervisor
from spider_site.background.chores import CHORES
from spider_site.background.loop import stop_event, work
from spider_site.server.startup import await_migrations, check_data_folder


class Command(BaseCommand):
    help = "Does the background work until stopped. `spider serve` already does it."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--only",
            choices=["chores", "searches"],
            help="chores (settling and upkeep) or searches (the solver); both by default",
        )
        parser.add_argument("--supervised", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *args: Any, only: str | None, supervised: bool, **options: Any) -> None:
        stop = stop_event(supervised)
        if not supervised:
            check_data_folder()
            await_migrations(stop)
        if only == "searches":
            # Imported here so that no other process pays for the solver's memory.
            from spider_site.background.searches import search_until

            search_until(stop)
        elif only == "chores":
            work(CHORES, stop)
        else:
            with supervisor.supervised([supervisor.SEARCHES], stop):
                work(CHORES, stop)
