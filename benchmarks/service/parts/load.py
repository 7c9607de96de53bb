"""Players at a human pace, watched, with the chores worker. Then more, until it lags.

Each player moves every four seconds, a winner is replaced, and every watcher gets the board after
each result. Latency counts from when a move was due, so a slow answer hides no later one.
"""

from benchmarks.service.audit import audit
from benchmarks.service.parts import Row, Rows, latency, scaled
from tests.harness.clients import Client, close_watchers, open_watchers, until_heard
from tests.harness.players import SUITS, THINK_SECONDS, Field
from tests.harness.site import Site

PLAYERS = 500
WATCHERS = 1000
RESULTS = 1000
SECONDS = 32
STEP_PLAYERS = 250
STEP_SECONDS = 8
MOST_STEPS = 10
LAGGING_MS = 1000


async def measure(site: Site, scale: float) -> Rows:
    players, seconds = scaled(PLAYERS, scale), max(scaled(SECONDS, scale), THINK_SECONDS)
    site.call("play_board", SUITS, scaled(RESULTS, scale))
    # Without Redis there can be only one web process.
    web, _ = site.serve(2 if site.postgres else 1), site.work("--only=chores")
    if site.postgres:
        site.redis.await_listeners(2)
    field = Field(site, web.port, newcomers=1000)
    field.grow_to(players)
    watchers = await open_watchers(web.port, field.challenge_id, scaled(WATCHERS, scale))
    await field.play(THINK_SECONDS)

    tally = await field.play(seconds)
    board = await Client(web.port).get(f"challenges/{field.challenge_id}/leaderboard/")
    await until_heard(watchers, board.json()["version"])
    yield Row(f"{players:,} players, {len(watchers):,} watchers", latency(tally))

    for _ in range(scaled(MOST_STEPS, scale)):
        if tally.ms(99) >= LAGGING_MS:
            break
        players += scaled(STEP_PLAYERS, scale)
        field.grow_to(players)
        tally = await field.play(STEP_SECONDS)
        yield Row(f"{players:,} players", latency(tally))
    close_watchers(watchers)
    field.close()
    audit(site, field.logs())
