"""Players at a human pace, watched, with the chores worker. Then more, until it lags.

Each player moves every four seconds, a winner is replaced, and every watcher gets the board after
each result. Latency counts from when a move was due, so a slow answer hides no later one.
"""

from benchmarks.service.audit import audit
from benchmarks.service.parts import Row, Rows, scaled
from tests.harness.clients import Client, close_watchers, open_watchers, until_heard
from tests.harness.players import SUITS, THINK_SECONDS, Field
from tests.harness.servers import cpu_seconds
from tests.harness.site import Site

PLAYERS = 500
WATCHERS = 1000
RESULTS = 1000
SECONDS = 32
STEP_PLAYERS = 250
STEP_SECONDS = 8
MOST_STEPS = 10
P99_MS = 100
LAGGING_MS = 1000


async def measure(site: Site, scale: float) -> Rows:
    players, seconds = scaled(PLAYERS, scale), max(scaled(SECONDS, scale), THINK_SECONDS)
    site.call("play_board", SUITS, scaled(RESULTS, scale))
    # Without Redis there can be only one web process.
    web, worker = site.serve(2 if site.postgres else 1), site.work("--only=chores")
    pids = {"web": web.process.pid, "worker": worker.pid}
    if site.postgres:
        site.redis.await_listeners(2)
        pids["PostgreSQL"] = site.postgres.pid
    field = Field(site, web.port, newcomers=1000)
    field.grow_to(players)
    watchers = await open_watchers(web.port, field.challenge_id, scaled(WATCHERS, scale))
    await field.play(THINK_SECONDS)

    before, wins = {name: cpu_seconds(pid) for name, pid in pids.items()}, field.wins
    tally = await field.play(seconds)
    cores = {name: (cpu_seconds(pid) - before[name]) / seconds for name, pid in pids.items()}
    board = await Client(web.port).get(f"challenges/{field.challenge_id}/leaderboard/")
    await until_heard(watchers, board.json()["version"])
    yield Row(
        f"{players:,} players, {len(watchers):,} watchers",
        f"p50 {tally.ms(50):.0f} ms, p99 {tally.ms(99):.0f} ms, {tally.errors} errors in "
        f"{len(tally.seconds):,} requests, {field.wins - wins} results",
    )
    yield Row("Cores busy meanwhile", ", ".join(f"{name} {n:.2f}" for name, n in cores.items()))

    steps = [(players, tally)]
    while len(steps) <= scaled(MOST_STEPS, scale) and tally.ms(99) < LAGGING_MS:
        players += scaled(STEP_PLAYERS, scale)
        field.grow_to(players)
        tally = await field.play(STEP_SECONDS)
        steps.append((players, tally))
    for limit in (P99_MS, LAGGING_MS):
        most = max((n for n, step in steps if not step.errors and step.ms(99) < limit), default=0)
        measured = f"{most:,} players, {most // THINK_SECONDS} moves a second"
        yield Row(f"Ceiling with p99 under {limit:,} ms", measured)
    for size, step in steps[1:]:
        yield Row(f"{size:,} players", f"p99 {step.ms(99):,.0f} ms, {step.errors} errors")
    close_watchers(watchers)
    field.close()
    yield audit(site, field.logs())
