"""The running site that the rows share, with the data that more than one of them needs."""

from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import NamedTuple

from benchmarks.service.lines import MAX_ACTIONS, long_line
from benchmarks.service.parts import scaled
from benchmarks.service.smtp import MailServer
from tests.harness.players import Field
from tests.harness.site import Site

AT_ONCE = 4
SECONDS = 12
# The longest wait for work that ends by itself.
CAP_SECONDS = 480
PASSWORD = "eight legs, ten columns"
VETERAN_GAMES = 3000
VETERAN_MOVES = 150


class Work(NamedTuple):
    """A row, with its data built. Any text that `run` returns is added to its title."""

    title: str
    run: Callable[[], Awaitable[object]]


class LongGame(NamedTuple):
    id: str
    session: str
    actions: int


class Veteran(NamedTuple):
    token: str
    games: range


class Stage:
    """One web process on either database, so that every move shares it with the heavy work."""

    def __init__(self, site: Site, scale: float, mail_server: MailServer) -> None:
        self.site, self.scale, self.mail_server = site, scale, mail_server
        self.seconds = max(SECONDS * scale, 2)
        self.port, self.worker = site.serve().port, site.work("--only=chores")
        self.field = Field(site, self.port, newcomers=1000)

    @cached_property
    def long_game(self) -> LongGame:
        """A guest's, since a guest's limits go by address and each request can have a new one."""
        line = long_line(scaled(MAX_ACTIONS, self.scale))
        return LongGame(*self.site.call("heavy.play_as_guest", line), len(line))

    @cached_property
    def veteran(self) -> Veteran:
        line, games = long_line(VETERAN_MOVES), scaled(VETERAN_GAMES, self.scale)
        return Veteran(*self.site.call("heavy.make_veteran", PASSWORD, line, games))
