import asyncio

import pytest

from tests.faults.crowd import request
from tests.harness.clients import Watcher, until_heard
from tests.harness.players import SUITS
from tests.harness.servers import memory_bytes

pytestmark = pytest.mark.slow

PING = bytes([0x89, 0x80 | 125, 0, 0, 0, 0]) + bytes(125)
PINGS = 200_000


def test_a_watcher_that_pings_and_never_reads_holds_no_memory_and_catches_up(site, web):
    [seat] = site.call("seat", SUITS, [0])

    async def stall():
        watcher = await Watcher.open(web.port, site.call("daily_id", SUITS))
        await until_heard([watcher], 0)
        version, before = watcher.version, memory_bytes(web.process.pid)
        watcher.transport.pause_reading()
        watcher.transport.write(PING * PINGS)
        async with asyncio.timeout(60):
            while watcher.transport.get_write_buffer_size():  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        growth = memory_bytes(web.process.pid) - before
        request(web.port, "POST", f"/api/v1/games/{seat.game}/resign/", seat.token)
        watcher.transport.resume_reading()
        await until_heard([watcher], version + 1)
        watcher.transport.abort()
        return growth

    assert asyncio.run(stall()) < len(PING) * PINGS / 3
