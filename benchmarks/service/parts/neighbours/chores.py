"""The worker's large jobs. Each is measured until it is done, or the wait reaches its cap."""

import asyncio
import time
from collections.abc import Callable
from contextlib import closing

from benchmarks.service.parts import scaled
from benchmarks.service.parts.neighbours.stage import CAP_SECONDS, PASSWORD, Stage, Work
from tests.harness.clients import Client

UNFINISHED = 2000
UNFINISHED_SUITS = 4
LONGEST_UNFINISHED = 100
ABANDONED = 25
POLL_SECONDS = 0.5


def purge(stage: Stage) -> Work:
    """The chore is hourly, so a new worker is started: it runs every chore at once."""
    game, alive = stage.long_game, stage.site.folder / "worker-alive"
    stage.worker.terminate()
    stage.worker.wait()
    games = stage.site.call("heavy.abandon_clones", game.id, scaled(ABANDONED, stage.scale))
    alive.unlink(missing_ok=True)
    stage.worker = stage.site.work("--only=chores")
    # Its imports are not part of the purge.
    while not alive.exists():
        assert stage.worker.poll() is None, "The worker did not start."
        time.sleep(0.01)
    title = f"Purging {len(games)} guest games of {game.actions:,} actions"
    return Work(title, lambda: _until_gone(stage, games))


def deletion(stage: Stage) -> Work:
    token, games = stage.veteran

    async def run() -> None:
        with closing(Client(stage.port, token)) as client:
            client.timeout = CAP_SECONDS
            answer = await client.post("me/delete/", password=PASSWORD)
        assert answer.status == 204, answer
        await _until_gone(stage, games)

    return Work(f"Deleting an account with {len(games):,} games", run)


def settling(stage: Stage) -> Work:
    call, count = stage.site.call, scaled(UNFINISHED, stage.scale)
    daily = call("daily_id", UNFINISHED_SUITS)
    call("seat", UNFINISHED_SUITS, [n % LONGEST_UNFINISHED for n in range(count)])
    call("make_due", UNFINISHED_SUITS)

    async def run() -> None:
        await until(lambda: call("heavy.is_added_up", daily))
        await until(lambda: call("heavy.count_assessed", daily) == count)

    return Work(f"Settling {count:,} unfinished games", run)


async def _until_gone(stage: Stage, games: range) -> None:
    await until(lambda: not stage.site.call("heavy.games_left", games))


async def until(is_done: Callable[[], bool]) -> None:
    while not await asyncio.to_thread(is_done):  # noqa: ASYNC110
        await asyncio.sleep(POLL_SECONDS)
