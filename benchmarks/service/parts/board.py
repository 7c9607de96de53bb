"""The first page of a board and my rank, on a small board and on a large one."""

import time
from statistics import median

from benchmarks.service.parts import Row, Rows, scaled
from tests.harness.clients import Client
from tests.harness.site import Site

SMALL = 1000
LARGE = 100_000
READS = 200


async def measure(site: Site, scale: float) -> Rows:
    large, web = scaled(LARGE, scale), site.serve()
    # The small board is timed before the large one exists, so its tables are small too.
    small_ms = await _time_reads(site, web.port, suits=1, size=SMALL)
    large_ms = await _time_reads(site, web.port, suits=2, size=large)
    yield Row(
        f"First page and my rank, {large:,} entries against {SMALL:,}",
        f"{large_ms:.1f} ms against {small_ms:.1f} ms: {large_ms / small_ms:.1f} times",
    )


async def _time_reads(site: Site, port: int, suits: int, size: int) -> float:
    token, rank = site.call("fill_board", suits, size)
    # As autovacuum would have, on a board that grew through a day.
    site.postgres.query("VACUUM ANALYZE")
    client, route = Client(port, token), f"challenges/{site.call('daily_id', suits)}/leaderboard/"
    times = []
    for _ in range(READS):
        start = time.perf_counter()
        answer = await client.get(route)
        times.append(time.perf_counter() - start)
        board = answer.json()
        assert (board["total"], board["me"]["rank"]) == (size, rank)
    client.close()
    return 1000 * median(times)
