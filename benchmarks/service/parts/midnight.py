"""The rush at a day's start. No daily exists and no worker runs, so the players race to open it."""

import asyncio
import time

from benchmarks.service.parts import Row, Rows, latency, scaled
from tests.harness.clients import Client
from tests.harness.players import LINE, SUITS, Tally
from tests.harness.site import Site

PLAYERS = 2000
SECONDS = 60
ON_THE_STROKE = 50


async def measure(site: Site, scale: float) -> Rows:
    players, seconds = scaled(PLAYERS, scale), scaled(SECONDS, scale)
    # With more in stock, a lost race could open a second deal.
    site.call("restock", 3)
    tokens, web = site.call("make_tokens", players), site.serve(processes=2)
    site.redis.await_listeners(2)
    assert site.call("count_challenges") == 0
    tally, midnight = Tally(), time.perf_counter()
    started: list[str] = []

    async def arrive(number: int, token: str) -> None:
        due = midnight + (number * seconds / players if number >= ON_THE_STROKE else 0)
        await asyncio.sleep(due - time.perf_counter())
        client = Client(web.port, token)
        answer = await client.get("daily/")
        if answer.status == 200:
            [daily] = (c["id"] for c in answer.json()["challenges"] if c["suits"] == SUITS)
            answer = await client.post(f"challenges/{daily}/play/")
        if answer.status == 201:
            started.append(daily)
            game = answer.json()["id"]
            answer = await client.post(f"games/{game}/moves/", seq=0, action=LINE[0])
        tally.note(answer, due)
        client.close()

    await asyncio.gather(*map(arrive, range(players), tokens))
    [(deals,)] = site.postgres.query("SELECT count(DISTINCT deal_id) FROM play_game")
    assert (deals, len(set(started)), site.call("count_challenges")) == (1, 1, 3)
    yield Row(f"{players:,} players' first moves, in the day's first {seconds} s", latency(tally))
