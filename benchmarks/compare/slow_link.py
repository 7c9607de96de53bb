"""A mobile link, as a relay on loopback. Chromium's own throttling would miss a service worker.

It delays each byte and shares one bandwidth between all connections. Opening one costs nothing.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread

from tests.services import HOST

ROUND_TRIP_SECONDS = 0.150
BYTES_A_SECOND = 1_600_000 / 8
_PACKET = 1400


class _Direction:
    def __init__(self) -> None:
        self._free_at = 0.0

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        with suppress(OSError):
            while packet := await reader.read(_PACKET):
                self._free_at = max(self._free_at, loop.time()) + len(packet) / BYTES_A_SECOND
                loop.call_at(self._free_at + ROUND_TRIP_SECONDS / 2, writer.write, packet)
        await asyncio.sleep(max(0, self._free_at - loop.time()) + ROUND_TRIP_SECONDS)
        writer.close()


@contextmanager
def slow_link(port: int) -> Iterator[str]:
    """Gives the address at which the site on `port` is that far away."""
    up, down, loop = _Direction(), _Direction(), asyncio.new_event_loop()

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, requests = await asyncio.open_connection(HOST, port)
        await asyncio.gather(up.carry(reader, requests), down.carry(answers, writer))

    Thread(target=loop.run_forever, daemon=True).start()
    server = asyncio.run_coroutine_threadsafe(asyncio.start_server(relay, HOST), loop).result()
    try:
        yield f"http://{HOST}:{server.sockets[0].getsockname()[1]}"
    finally:
        loop.call_soon_threadsafe(server.close)
