"""Server CPU for a move. The two servers take turns, so both meet the same machine."""

import asyncio
from collections import Counter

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
    ours: Counter[str] = Counter()
    stock: Counter[str] = Counter()
    with baseline_beside(site) as (baseline, baseline_web):
        for is_warm in [False] + [True] * rounds:
            spent = await _win(site, web, site.call("seat", SUITS, [0] * PLAYERS))
            spent_by_baseline = await _win(site, baseline_web, baseline.call("seat", PLAYERS))
            if is_warm:
                ours.update(spent)
                stock.update(spent_by_baseline)

    for work, key in (("web process", "web"), ("with PostgreSQL and Redis", "all")):
        ms, stock_ms = (1000 * each[key] / each["moves"] for each in (ours, stock))
        measured = f"{ms:.2f} ms against {stock_ms:.2f} ms: {ms / stock_ms:.2f}"
        yield Row(f"CPU for a move, {work}", measured)


async def _win(site: Site, web: Web, seats: list[Seat]) -> dict[str, float]:
    async def play(seat: Seat) -> None:
        client = Client(web.port, seat.token)
        for seq, action in enumerate(LINE):
            answer = await client.post(
                f"games/{seat.game}/moves/", seq=seq, action=action, think_ms=3000, input="drag"
            )
            assert answer.status == 200, answer
        client.close()

    pids = {"web": [web.process.pid], "all": [web.process.pid, site.postgres.pid, site.redis.pid]}
    before = {key: cpu_seconds(*each) for key, each in pids.items()}
    await asyncio.gather(*map(play, seats))
    spent = {key: cpu_seconds(*each) - before[key] for key, each in pids.items()}
    return {**spent, "moves": len(seats) * len(LINE)}
