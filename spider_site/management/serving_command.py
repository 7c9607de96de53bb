import socket

from django.core.management.base import BaseCommand, CommandError, CommandParser

from spider_site.server.web import listen


class ServingCommand(BaseCommand):
    """A command that listens on a port, and says what it is doing as it goes."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")

    def listen(self, host: str, port: int) -> socket.socket:
        try:
            return listen(host, port)
        except (OSError, OverflowError) as error:
            advice = "Choose another with --host or --port."
            raise CommandError(f"Cannot listen on {host} port {port}: {error}. {advice}") from error

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
