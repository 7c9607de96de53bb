"""Server CPU for a move. The two servers take turns, so both meet the same machine."""

import asyncio
from statistics import mean

from benchmarks.service.baseline import baseline_beside
from benchmarks.service.parts import Row, Rows, scaled
from tests.harness.clients import Client
from tests.harness.players import LINE, SUITS, Seat
from tests.harness.servers import cpu_seconds
from tests.harness.site import Site, Web

PLAYERS = 8
ROUNDS = 4


async def measure(site: Site, scale: float) -> Rows:
    rounds, web = scaled(ROUNDS, scale), site.serve()
    with baseline_beside(site) as (baseline, baseline_web):
        # The first round only warms them up.
        _, *times = [
            (
                await _win(web, site.call("seat", SUITS, [0] * PLAYERS)),
                await _win(baseline_web, baseline.call("seat", PLAYERS)),
            )
            for _ in range(rounds + 1)
        ]
    ms, stock_ms = map(mean, zip(*times, strict=True))
    yield Row("CPU for a move", f"{ms:.2f} ms against {stock_ms:.2f} ms: {ms / stock_ms:.2f}")


async def _win(web: Web, seats: list[Seat]) -> float:
    """The web process's milliseconds for each move."""

    async def play(seat: Seat) -> None:
        client = Client(web.port, seat.token)
        for seq, action in enumerate(LINE):
            answer = await client.post(
                f"games/{seat.game}/moves/", seq=seq, action=action, think_ms=3000, input="drag"
            )
            assert answer.status == 200, answer
        client.close()

    before = cpu_seconds(web.process.pid)
    await asyncio.gather(*map(play, seats))
    return 1000 * (cpu_seconds(web.process.pid) - before) / (len(seats) * len(LINE))
