"""Each kind of request has threads and a queue of its own, so no kind waits behind another."""

import asyncio
import re
import sys
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from django.conf import settings
from django.db import connection
from django.urls import Resolver404, resolve

from plumbing.lanes import LaneName, handler_of
from spider_site.server.types import Receive

T = TypeVar("T")

# With this many moves waiting, about a tenth of a second's worth, other work makes room.
BACKED_UP = 32


class Busy(Exception):
    """The work has not begun, and never will."""


@dataclass
class Lane:
    name: LaneName
    threads: int
    queue: int  # how many may wait
    patience: float  # and for how many seconds
    gives_way_to: "Lane | None" = None
    max_body: int = 64 * 1024

    def __post_init__(self) -> None:
        self._pool = ThreadPoolExecutor(self.threads, thread_name_prefix=self.name)
        self._in_hand = 0

    @property
    def waiting(self) -> int:
        return max(0, self._in_hand - self.threads)

    @property
    def is_in_the_way(self) -> bool:
        return self.gives_way_to is not None and self.gives_way_to.waiting >= BACKED_UP

    @property
    def keeps_a_move_waiting(self) -> bool:
        """Work that can pause does so long before new work has to be refused."""
        return self.gives_way_to is not None and self.gives_way_to.waiting > 0

    async def admit(self, work: Callable[[], T], receive: Receive) -> T:
        """For a request whose body has been read, so that all it can receive is a disconnect."""
        if self.waiting >= self.queue or self.is_in_the_way:
            raise Busy
        return await self.run(work, receive if self._in_hand >= self.threads else None)

    async def run(self, work: Callable[[], T], departure: Receive | None = None) -> T:
        """Given a `departure`, it waits only until that, or until patience runs out."""
        job = self._pool.submit(work)
        done = asyncio.wrap_future(job)
        self._in_hand += 1
        try:
            if departure:
                gone = asyncio.ensure_future(departure())
                await asyncio.wait((done, gone), timeout=self.patience, return_when=FIRST_COMPLETED)
                gone.cancel()
                if job.cancel():
                    raise Busy
            return await done
        finally:
            self._in_hand -= 1
            done.cancel()


# On SQLite a second would only poll for the write lock. A third would queue for the interpreter.
MOVES = Lane(
    LaneName.MOVES, threads=1 if connection.vendor == "sqlite" else 2, queue=128, patience=1.25
)
PAGES = Lane(LaneName.PAGES, threads=3, queue=256, patience=1.25, gives_way_to=MOVES)
# One at a time, since checking a password takes 100 MB.
PASSWORDS = Lane(LaneName.PASSWORDS, threads=1, queue=64, patience=10, gives_way_to=MOVES)
HEAVY = Lane(
    LaneName.HEAVY,
    threads=1,
    queue=64,
    patience=10,
    gives_way_to=MOVES,
    max_body=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
)
# A page asks for dozens at once, and is broken if one is refused.
STATIC = Lane(LaneName.STATIC, threads=1, queue=2048, patience=10)
# A site that is full is not down, and must be able to say so.
PROBES = Lane(LaneName.PROBES, threads=1, queue=64, patience=1.25)
# Apart, since a health check may be waiting for the database.
METRICS = Lane(LaneName.METRICS, threads=1, queue=64, patience=10)
LIVEZ = Lane(LaneName.LIVEZ, threads=1, queue=64, patience=1.25)

_BY_NAME = {
    lane.name: lane for lane in (MOVES, PAGES, PASSWORDS, HEAVY, STATIC, PROBES, METRICS, LIVEZ)
}
# These views are allauth's and Django's, and so cannot name a lane.
_TAKES_A_PASSWORD = re.compile(r"/accounts/|/admin/.*(login|password|user/add)")


@lru_cache(maxsize=2048)  # A game's moves all have one address.
def lane_for(method: str, path: str) -> Lane:
    if path.startswith(settings.STATIC_URL):
        return STATIC
    if method == "POST" and _TAKES_A_PASSWORD.match(path):
        return PASSWORDS
    try:
        view = resolve(path).func
    except Resolver404:
        return PAGES
    handler = handler_of(view.cls, method) if hasattr(view, "cls") else view
    return _BY_NAME[getattr(handler, "lane", LaneName.PAGES)]


def share_interpreter() -> None:
    """A move takes the interpreter back dozens of times, and by default waits 5 ms for each.

    Once moves are backed up, quick turns would go to refusals, and leave fewer moves served.
    """
    sys.setswitchinterval(0.005 if MOVES.waiting >= BACKED_UP else 0.0005)
