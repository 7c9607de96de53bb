import signal
from contextlib import suppress
from random import Random
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError

from games.simulation.throwaway import throwaway_site
from spider_site.management.serving_command import ServingCommand


class Command(ServingCommand):
    """Listed in `cli.STANDALONE_COMMANDS`, so that a real site's settings are never loaded."""

    help = "Runs a throwaway site with twelve days of simulated players, honest and cheating."
    requires_system_checks = []
    suppressed_base_arguments = {"--pythonpath", "--settings"}

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if settings.configured:
            raise CommandError("This process already has a site's settings. Run `spider demo`.")
        # A taken port is found before the past is played, not after.
        self.listen(host, port).close()
        # Leaving by an exception is what removes the folder.
        for number in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.default_int_handler)
        self.say("Making a throwaway site. No real site's data or settings are used.")
        with suppress(KeyboardInterrupt), throwaway_site():
            self._populate()
            call_command("serve", host=host, port=port)
        self.say("The demo and its data are gone.")

    def _populate(self) -> None:
        # Models cannot be imported until the throwaway site has set Django up.
        from games.simulation import league, past

        password = past.appoint_reviewer()
        self.say("Simulated players are playing the past days. A first run compiles the searches.")
        past.play_past(self.say, Random())
        self.say("\nEvery player named sim-... is simulated. To review their cases, open /admin/")
        self.say(f"  Username: {past.REVIEWER}\n  Password: {password}")
        self.say("The queue starts with the strong cases. Its filter shows the weak ones too.")
        self.say(f"That account also owns a league, {league.NAME}: open /leagues/\n\n")
