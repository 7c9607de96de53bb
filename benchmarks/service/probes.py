"""What is watched from the side while a part runs."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing

from tests.harness.clients import Answer, Client
from tests.harness.players import Tally

PAUSE_SECONDS = 0.1


async def visit(port: int, path: str) -> Answer:
    """By a stranger, on a new connection."""
    with closing(Client(port)) as client:
        return await client.request("GET", path)


@asynccontextmanager
async def repeating(probe: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
    """The last probe is waited for, since it may be the slowest."""
    over = asyncio.Event()

    async def repeat() -> None:
        while not over.is_set():
            await probe()
            await asyncio.sleep(PAUSE_SECONDS)

    task = asyncio.create_task(repeat())
    try:
        yield
    finally:
        over.set()
        await task


@asynccontextmanager
async def watching_livez(port: int) -> AsyncIterator[Tally]:
    tally = Tally()

    async def probe() -> None:
        start = time.perf_counter()
        tally.note(await visit(port, "/livez"), start)

    async with repeating(probe):
        yield tally


def worst(tally: Tally) -> str:
    failures = f" ({tally.errors} failed)" if tally.errors else ""
    return f"{1000 * max(tally.seconds):,.0f} ms{failures}"


def refusals(tally: Tally, served: tuple[int, ...] = (200, 201)) -> str:
    others = sorted(item for item in tally.statuses.items() if item[0] not in served)
    return ", ".join(f"{n:,} got {status or 'no answer'}" for status, n in others) or "none refused"
