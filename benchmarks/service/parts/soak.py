"""Ten minutes of play, with watchers and visitors coming and going."""

import asyncio
import time

from benchmarks.service.parts import Row, Rows, scaled
from tests.harness.clients import Client, Watcher, close_watchers, open_watchers
from tests.harness.players import SUITS, Field
from tests.harness.servers import memory_bytes
from tests.harness.site import Site

MINUTES = 10
WARM_MINUTES = 2
PLAYERS = 100
WATCHERS = 200
VISITS_A_MINUTE = 120


async def measure(site: Site, scale: float) -> Rows:
    minute = 60 * scale
    site.call("fill_board", SUITS, 1000)
    web, worker = site.serve(processes=2), site.work("--only=chores")
    site.redis.await_listeners(2)
    field = Field(site, web.port, newcomers=500)
    field.grow_to(PLAYERS)
    watchers = await open_watchers(web.port, field.challenge_id, WATCHERS)

    async def visit() -> int:
        visits, errors = scaled(VISITS_A_MINUTE, scale), 0
        start = time.perf_counter()
        for number in range(visits):
            await asyncio.sleep(start + number * minute / visits - time.perf_counter())
            close_watchers([watchers.pop(0)])
            watchers.append(await Watcher.open(web.port, field.challenge_id))
            client = Client(web.port)
            answer = await client.get(f"challenges/{field.challenge_id}/leaderboard/")
            errors += answer.status != 200
            client.close()
        return errors

    megabytes, errors = [], 0
    for _ in range(MINUTES):
        tally, failed_visits = await asyncio.gather(field.play(minute), visit())
        errors += tally.errors + failed_visits
        megabytes.append((memory_bytes(web.process.pid) + memory_bytes(worker.pid)) / 1e6)
    close_watchers(watchers)
    field.close()

    yield Row(
        f"Soak, minute {WARM_MINUTES * scale:g} to minute {MINUTES * scale:g}",
        f"{megabytes[WARM_MINUTES - 1]:.0f} to {megabytes[-1]:.0f} MB, {errors} errors",
    )
