"""Four exports of one large account at once."""

import asyncio
from contextlib import closing
from tempfile import TemporaryFile

from benchmarks.service.parts.neighbours.stage import AT_ONCE, CAP_SECONDS, Stage, Work
from tests.harness.clients import Answer, Client


def exports(stage: Stage) -> Work:
    async def until_served() -> None:
        while (answer := await _export(stage)).status == 503:  # noqa: ASYNC110
            await asyncio.sleep(int(answer.header("retry-after")))
        assert answer.status == 200, answer

    title = f"Exports of {len(stage.veteran.games):,} games"
    return Work(title, lambda: asyncio.gather(*(until_served() for _ in range(AT_ONCE))))


async def _export(stage: Stage) -> Answer:
    client = Client(stage.port, stage.veteran.token)
    client.timeout = CAP_SECONDS
    with closing(client), TemporaryFile() as file:
        return await client.request("GET", "/api/v1/me/export/", into=file)
