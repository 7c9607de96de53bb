import argparse
from datetime import timedelta
from functools import partial
from threading import Event, Thread
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from spider_site.background import heartbeat, supervisor
from spider_site.background.chores import CHORES, MAIL
from spider_site.background.loop import stop_event, work
from spider_site.server.startup import await_migrations, check_data_folder

MAIL_GRACE_SECONDS = 0.5
CHORES_PATIENCE = timedelta(minutes=2)


class Command(BaseCommand):
    help = "Does the background work until stopped. `spider serve` already does it."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--only",
            choices=["chores", "searches"],
            help="chores (settling, mail and upkeep) or searches (the solver); both by default",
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
            # `spider serve` supervises it, and the searches beside it.
            _do_chores(stop, with_searches=supervised)
        else:
            with supervisor.supervised([supervisor.SEARCHES], stop):
                _do_chores(stop, with_searches=True)


def _do_chores(stop: Event, *, with_searches: bool) -> None:
    # A thread of its own, so that a silent mail server delays neither the chores nor the exit.
    mail = Thread(target=work, args=(MAIL, stop), daemon=True)
    mail.start()
    touch = partial(heartbeat.touch_worker_file, with_searches=with_searches)
    with heartbeat.HeartbeatSender(heartbeat.CHORES, CHORES_PATIENCE, touch) as pulse:
        work(CHORES, stop, pulse.report)
    mail.join(MAIL_GRACE_SECONDS)
