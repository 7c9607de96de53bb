"""What a result costs the web process when its daily is watched in many leagues."""

import asyncio

from benchmarks.service.parts import Row, Rows, scaled
from tests.harness.clients import Client, Watcher, close_watchers, open_watchers, until_heard
from tests.harness.players import SUITS, Seat
from tests.harness.servers import cpu_seconds
from tests.harness.site import Site

LEAGUES = 1000
MEMBERS = 25
RESULTS = 20
# Long enough that a result never waits to share a frame with the one before.
PAUSE_SECONDS = 2.5


async def measure(site: Site, scale: float) -> Rows:
    count = max(scaled(LEAGUES, scale), RESULTS)
    site.call("fill_board", SUITS, count * (MEMBERS - 1))
    seats = site.call("seat", SUITS, [0] * (2 * RESULTS + count))
    loners, owners = seats[: 2 * RESULTS], seats[2 * RESULTS :]
    leagues = site.call("make_leagues", [owner.token for owner in owners], MEMBERS)
    site.postgres.query("VACUUM ANALYZE")
    web, daily = site.serve(), site.call("daily_id", SUITS)

    async def resign(seat: Seat, audience: list[Watcher]) -> None:
        version = audience[0].version + 1
        answer = await Client(web.port, seat.token).post(f"games/{seat.game}/resign/")
        assert answer.status == 200, answer
        await until_heard(audience, version)

    async def cost(results: list[tuple[Seat, list[Watcher]]], watchers: list[Watcher]) -> str:
        """The same time with no result is taken off: the polls, and the sockets' pings."""
        await until_heard(watchers, 0)
        await asyncio.sleep(PAUSE_SECONDS)
        start = cpu_seconds(web.process.pid)
        await asyncio.sleep(RESULTS * PAUSE_SECONDS)
        idle = cpu_seconds(web.process.pid) - start
        for result in results:
            await asyncio.gather(resign(*result), asyncio.sleep(PAUSE_SECONDS))
        ms = 1000 * (cpu_seconds(web.process.pid) - start - 2 * idle) / RESULTS
        close_watchers(watchers)
        return f"{ms:.0f} ms; idle, {100 * idle / (RESULTS * PAUSE_SECONDS):.1f}% of a core"

    for size in (1, count):
        watchers = await open_watchers(web.port, daily, size)
        results = [(loners.pop(), watchers) for _ in range(RESULTS)]
        yield Row(
            f"CPU for a result, one board with {size:,} watching", await cost(results, watchers)
        )

    watchers = [
        await Watcher.open(web.port, daily, f"?league={league}", owner.token)
        for league, owner in zip(leagues, owners, strict=True)
    ]
    results = [(owners[n], [watchers[n]]) for n in range(RESULTS)]
    yield Row(f"The same, {count:,} leagues with one watching each", await cost(results, watchers))
