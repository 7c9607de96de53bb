"""Four exports of one large account at once, and then SIGTERM in the middle of another."""

import asyncio
import json
import time
from contextlib import closing
from pathlib import Path

import psutil

from benchmarks.service.parts.neighbours.stage import AT_ONCE, CAP_SECONDS, Stage, Work
from benchmarks.service.probes import refusals, repeating
from tests.harness.clients import Answer, Client
from tests.harness.players import THINK_SECONDS, Tally
from tests.harness.servers import memory_bytes

UNDER_WAY_SECONDS = 1


def exports(stage: Stage) -> Work:
    games = len(stage.veteran.games)
    files = [stage.site.log.with_name(f"export-{n}.json") for n in range(AT_ONCE)]

    async def afterwards() -> str:
        for file in files:
            # Without the moves' objects, which would take most of a gigabyte.
            export = json.loads(file.read_bytes(), object_hook=lambda o: None if "at" in o else o)
            assert len(export["games"]) == games, f"{file.name} lacks games"
        size = files[0].stat().st_size / 1e6
        return f"each is whole, {size:.0f} MB; {await _stop_midway(stage, files[0])}"

    return Work(f"Exports of {games:,} games", lambda: _export_all(stage, files), afterwards)


async def _export_all(stage: Stage, files: list[Path]) -> str:
    web, tally, start = psutil.Process(stage.web.process.pid), Tally(), time.perf_counter()

    def weigh_children() -> int:
        return memory_bytes(web.pid) - web.memory_info().rss

    alone, children = [web.memory_info().rss], [weigh_children()]

    async def weigh() -> None:
        alone.append(web.memory_info().rss)
        # In a thread, since finding the children reads the whole table of processes.
        if len(alone) % 10 == 2:
            children.append(await asyncio.to_thread(weigh_children))

    async def until_served(file: Path) -> None:
        while (answer := await _export(stage, file)).status == 503:
            tally.note(answer, start)
            await asyncio.sleep(int(answer.header("retry-after")))
        assert answer.status == 200, answer

    async with repeating(weigh), asyncio.timeout(CAP_SECONDS):
        await asyncio.gather(*map(until_served, files))
    own, theirs = ((max(sizes) - sizes[0]) / 1e6 for sizes in (alone, children))
    return (
        f"{len(files)} served in {time.perf_counter() - start:.0f} s, {refusals(tally)}; the web "
        f"process grew by {own:.0f} MB at most, and its children by {theirs:.0f} MB"
    )


async def _export(stage: Stage, file: Path) -> Answer:
    with closing(Client(stage.port, stage.veteran.token)) as client, file.open("wb") as into:
        client.timeout = CAP_SECONDS
        return await client.request("GET", "/api/v1/me/export/", into=into)


async def _stop_midway(stage: Stage, file: Path) -> str:
    export = asyncio.create_task(_export(stage, file))
    done, _ = await asyncio.wait([export], timeout=UNDER_WAY_SECONDS * stage.scale)
    start = time.perf_counter()
    stage.web.process.terminate()
    await asyncio.to_thread(stage.web.process.wait)
    seconds = time.perf_counter() - start
    await export

    stage.field.close()
    stage.web = stage.site.serve(port=stage.port)
    # Or the next row would meet a cold process.
    await stage.field.play(THINK_SECONDS * stage.scale)
    return f"SIGTERM {'after an export' if done else 'in mid-export'} took {seconds:.1f} s"
