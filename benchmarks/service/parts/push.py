"""One board change to many sockets on one process: from the request to the last frame's arrival."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from statistics import median

from benchmarks.service.baseline import PUBSUB_LAYER, REDIS_LAYER, baseline_beside
from benchmarks.service.parts import Row, Rows, scaled
from tests.harness.clients import Client, Watcher, close_watchers, open_watchers, until_heard
from tests.harness.players import SUITS
from tests.harness.servers import cpu_seconds, memory_bytes
from tests.harness.site import Site

SOCKETS = 5000
CHANGES = 5
# Long enough that a change never waits to share a frame with the one before.
PAUSE_SECONDS = 2.5


async def measure(site: Site, scale: float) -> Rows:
    sockets = scaled(SOCKETS, scale)
    site.call("fill_board", SUITS, 1000)
    web, challenge_id = site.serve(), site.call("daily_id", SUITS)
    seats = site.call("seat", SUITS, [0] * 2 * CHANGES)
    board = await Client(web.port).get(f"challenges/{challenge_id}/leaderboard/")

    async def resign(version: int) -> None:
        seat = seats.pop()
        answer = await Client(web.port, seat.token).post(f"games/{seat.game}/resign/")
        assert answer.status == 200, answer

    stalled = await Watcher.open(web.port, challenge_id)
    await until_heard([stalled], 0)
    before = memory_bytes(web.process.pid)
    watchers = await open_watchers(web.port, challenge_id, sockets)
    await until_heard(watchers, 0)
    ms = await _time_changes(watchers, resign)
    kb = (memory_bytes(web.process.pid) - before) / sockets / 1000
    await _stall(stalled, web.process.pid)
    stalled_ms = await _time_changes(watchers, resign)
    close_watchers([stalled, *watchers])

    work = f"A change to {sockets:,} sockets"
    stock_ms = await _time_baseline(site, REDIS_LAYER, sockets, board.json())
    yield Row(work, _versus(ms, stock_ms))
    stock_ms = await _time_baseline(site, PUBSUB_LAYER, sockets, board.json())
    yield Row("The same, against the pub/sub layer", _versus(ms, stock_ms))
    yield Row("The same, with a watcher that stopped reading", f"{stalled_ms:,.0f} ms")
    yield Row("Memory for a socket", f"{kb:.0f} KB")


def _versus(ms: float, stock_ms: float) -> str:
    return f"{ms:,.0f} ms against {stock_ms:,.0f} ms: {stock_ms / ms:.1f} times faster"


async def _time_changes(watchers: list[Watcher], change: Callable[[int], Awaitable[None]]) -> float:
    times = []
    for _ in range(CHANGES):
        await asyncio.sleep(PAUSE_SECONDS)
        version, start = watchers[0].version + 1, time.perf_counter()
        await change(version)
        times.append(await until_heard(watchers, version) - start)
    return 1000 * median(times)


async def _stall(watcher: Watcher, server_pid: int) -> None:
    """Stop reading, with the buffers full. Boards alone would take minutes to fill them."""
    watcher.transport.pause_reading()
    ping = bytes([0x89, 0x80 | 125, 0, 0, 0, 0]) + bytes(125)
    # The unread pongs must pass the 4 MB that Linux buffers for a socket.
    watcher.transport.write(ping * 40_000)
    spent = 0.0
    for _ in range(100):
        before, spent = spent, cpu_seconds(server_pid)
        if spent - before < 0.03:
            return
        await asyncio.sleep(0.3)


async def _time_baseline(site: Site, layer: str, sockets: int, board: dict[str, object]) -> float:
    with baseline_beside(site, layer) as (baseline, web):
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
