"""One board change to many sockets on one process: from the request to the last frame's arrival."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from statistics import median

from benchmarks.service.baseline import baseline_beside
from benchmarks.service.parts import Row, Rows, scaled
from tests.harness.clients import Client, Watcher, close_watchers, open_watchers, until_heard
from tests.harness.players import SUITS
from tests.harness.site import Site

SOCKETS = 5000
CHANGES = 5
# Long enough that a change never waits to share a frame with the one before.
PAUSE_SECONDS = 2.5


async def measure(site: Site, scale: float) -> Rows:
    sockets = scaled(SOCKETS, scale)
    site.call("fill_board", SUITS, 1000)
    web, challenge_id = site.serve(), site.call("daily_id", SUITS)
    seats = site.call("seat", SUITS, [0] * CHANGES)
    board = await Client(web.port).get(f"challenges/{challenge_id}/leaderboard/")

    async def resign(version: int) -> None:
        seat = seats.pop()
        answer = await Client(web.port, seat.token).post(f"games/{seat.game}/resign/")
        assert answer.status == 200, answer

    watchers = await open_watchers(web.port, challenge_id, sockets)
    await until_heard(watchers, 0)
    ms = await _time_changes(watchers, resign)
    close_watchers(watchers)
    stock_ms = await _time_baseline(site, sockets, board.json())
    yield Row(f"A change to {sockets:,} sockets", f"{ms:,.0f} ms against {stock_ms:,.0f} ms")


async def _time_changes(watchers: list[Watcher], change: Callable[[int], Awaitable[None]]) -> float:
    times = []
    for _ in range(CHANGES):
        await asyncio.sleep(PAUSE_SECONDS)
        version, start = watchers[0].version + 1, time.perf_counter()
        await change(version)
        times.append(await until_heard(watchers, version) - start)
    return 1000 * median(times)


async def _time_baseline(site: Site, sockets: int, board: dict[str, object]) -> float:
    with baseline_beside(site) as (baseline, web):
        [seat] = baseline.call("seat", 1)

        async def publish(version: int) -> None:
            frame = json.dumps({**board, "version": version}, separators=(",", ":"))
            answer = await Client(web.port, seat.token).post("publish/", frame=frame)
            assert answer.status == 200, answer

        watchers = await open_watchers(web.port, "any", sockets)
        ms = await _time_changes(watchers, publish)
        # It would take long to leave its group one socket at a time.
        web.process.kill()
        close_watchers(watchers)
    return ms
