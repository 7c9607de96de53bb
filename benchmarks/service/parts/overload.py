"""Three times what one web process can serve, and how soon it recovers.

Capacity is what a few clients that never pause are served, before and after the burst.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable
from contextlib import closing
from statistics import median

from benchmarks.service.audit import audit
from benchmarks.service.parts import Row, Rows, scaled
from tests.harness.clients import Answer, Client
from tests.harness.players import Field, Player
from tests.harness.site import Site

# A player has one move in flight, so these can keep up 2,000 a second that each wait 2 s.
PLAYERS = 4000
LEAST_PLAYERS = 1000
LOOPS = 8
CAPACITY_SECONDS = 10
TIMES = 3
BURST_SECONDS = 20
PAGE_EVERY = 50
LEAVER_EVERY = 20
PATIENCE_SECONDS = 0.05
# Normal is this many probes in a row within `TIMES` the quiet median, or else within 100 ms.
STREAK = 5
NORMAL_SECONDS = 0.1
CAP_SECONDS = 90


class Burst:
    def __init__(self, port: int, idle: deque[Player]) -> None:
        self.served = self.unsent = 0
        self.requests: list[asyncio.Task[object]] = []
        self._port, self._idle = port, idle

    async def offer(self, rate: float, seconds: float) -> None:
        """An open loop. It returns at the burst's end, when `requests` may still be waiting."""
        start = time.perf_counter()
        self.end = start + seconds
        for number in range(round(rate * seconds)):
            if (wait := start + number / rate - time.perf_counter()) > 0:
                await asyncio.sleep(wait)
            self.requests.append(asyncio.create_task(self._move(number % LEAVER_EVERY == 1)))
            if number % PAGE_EVERY == 0:
                self.requests.append(asyncio.create_task(_visit(self._port)))

    async def _move(self, is_impatient: bool) -> None:
        if not self._idle:
            self.unsent += 1
            return
        player = self._idle.popleft()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS if is_impatient else None):
                answer = await player.step()
        except TimeoutError:
            player.client.close()
        else:
            self.served += answer.status == 200 and time.perf_counter() <= self.end
        self._idle.append(player)


async def measure(site: Site, scale: float) -> Rows:
    web, _ = site.serve(), site.work("--only=chores")
    field = Field(site, web.port, newcomers=1000)
    field.seat([0] * max(scaled(PLAYERS, scale), LEAST_PLAYERS))
    prober, *others = field.players
    idle = deque(others)

    await _closed_loop(idle, 2)
    quiet = [await _probe(prober, web.port) for _ in range(2 * STREAK)]
    normal = [max(TIMES * median(each), NORMAL_SECONDS) for each in zip(*quiet, strict=True)]
    before = await _closed_loop(idle, max(CAPACITY_SECONDS * scale, 1))

    burst, seconds = Burst(web.port, idle), max(BURST_SECONDS * scale, 1)
    await burst.offer(TIMES * before, seconds)
    recovery = await _recovery(prober, web.port, normal, burst.end)
    await asyncio.gather(*burst.requests)
    # A shared machine's speed drifts, so the burst is judged against both sides of it.
    after = await _closed_loop(idle, max(CAPACITY_SECONDS * scale, 1))
    capacity = (before + after) / 2
    field.close()

    yield Row(
        f"{TIMES * before:,.0f} moves a second for {seconds:g} s",
        f"served {burst.served / seconds / capacity:.0%} of its usual {capacity:,.0f} a second; "
        f"{burst.unsent:,} unsent for want of a free player",
    )
    yield Row("Moves and a page back to normal", recovery)
    audit(site, field.logs())


async def _closed_loop(idle: deque[Player], seconds: float) -> float:
    """Moves served a second. The players take turns, so that none reaches an account's limit."""
    statuses, start = [], time.perf_counter()

    async def loop() -> None:
        while time.perf_counter() < start + seconds:
            player = idle.popleft()
            statuses.append((await player.step()).status)
            idle.append(player)

    await asyncio.gather(*(loop() for _ in range(LOOPS)))
    return statuses.count(200) / (time.perf_counter() - start)


async def _visit(port: int) -> Answer:
    """The front page, for a stranger on a new connection."""
    with closing(Client(port)) as client:
        return await client.request("GET", "/")


async def _probe(player: Player, port: int) -> tuple[float, float]:
    """The seconds for a move and for a page. A refusal takes for ever."""

    async def timed(request: Awaitable[Answer]) -> float:
        start = time.perf_counter()
        is_served = (await request).status in (200, 201)
        return time.perf_counter() - start if is_served else float("inf")

    return await timed(player.step()), await timed(_visit(port))


async def _recovery(player: Player, port: int, normal: list[float], end: float) -> str:
    streak: list[float] = []
    while len(streak) < STREAK:
        if (sent := time.perf_counter()) > end + CAP_SECONDS:
            return f"NOT within {CAP_SECONDS} s of the burst's end"
        took = await _probe(player, port)
        is_normal = all(each <= limit for each, limit in zip(took, normal, strict=True))
        streak = [*streak, sent] if is_normal else []
        await asyncio.sleep(0.1)
    return f"{max(streak[0] - end, 0):.1f} s after the burst's end"
