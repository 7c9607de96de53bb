"""Heavy requests, four at a time. Each comes from a new address, so that no limit ends them."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from itertools import cycle

from benchmarks.service.lines import long_line, record_file
from benchmarks.service.parts import scaled
from benchmarks.service.parts.neighbours.stage import AT_ONCE, PASSWORD, Stage, Work
from tests.harness.clients import Answer, Client

UPLOADED_ACTIONS = 16_000
TINY_RECORDS = 2900
FRAMES_PER_PAGE = 500
SERVED = {200, 201}
REFUSED_SECONDS = 0.25

Send = Callable[[Client], Awaitable[Answer]]


def uploads(stage: Stage) -> Work:
    line = long_line(scaled(UPLOADED_ACTIONS, stage.scale))
    file = record_file(line)
    title = f"Uploads of {len(line):,} actions"
    return _work(stage, title, lambda client: client.request("POST", "/api/v1/records/", file))


def play_on(stage: Stage) -> Work:
    game = stage.long_game

    async def send(client: Client) -> Answer:
        client.cookies["sessionid"] = game.session
        return await client.post(f"games/{game.id}/play-on/")

    return _work(stage, f"Playing on from {game.actions:,} actions", send)


def contents(stage: Stage) -> Work:
    count = scaled(TINY_RECORDS, stage.scale)
    file = "".join(f'{{"suits":1,"seed":{n % 100}}}\n' for n in range(count))
    title = f"Listing a file of {count:,} records"
    return _work(stage, title, lambda client: client.request("POST", "/records/contents/", file))


def replay(stage: Stage) -> Work:
    game = stage.long_game
    start = max(game.actions + 1 - FRAMES_PER_PAGE, 0)

    async def send(client: Client) -> Answer:
        client.cookies["sessionid"] = game.session
        return await client.get(f"games/{game.id}/positions/?start={start}")

    return _work(stage, f"The last page of a replay of {game.actions:,} actions", send)


def log_ins(stage: Stage) -> Work:
    names = cycle([stage.site.call("heavy.make_member", PASSWORD)[0] for _ in range(2 * AT_ONCE)])

    async def send(client: Client) -> Answer:
        return await client.post("auth/token/", username=next(names), password=PASSWORD)

    return _work(stage, "Log-ins", send)


def _work(stage: Stage, title: str, send: Send) -> Work:
    return Work(title, partial(_keep_sending, stage, send))


async def _keep_sending(stage: Stage, send: Send) -> None:
    statuses, end = set(), time.perf_counter() + stage.seconds

    async def one_at_a_time() -> None:
        while time.perf_counter() < end:
            with closing(Client(stage.port)) as client:
                statuses.add(status := (await send(client)).status)
            if status not in SERVED:
                await asyncio.sleep(REFUSED_SECONDS)

    await asyncio.gather(*(one_at_a_time() for _ in range(AT_ONCE)))
    assert statuses & SERVED, f"None was served: {statuses}"
