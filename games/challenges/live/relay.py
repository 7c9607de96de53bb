"""Carries "this board changed" from any process to the streams of every web process.

Each process joins the channel layer once, however many sockets it serves.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from channels.layers import get_channel_layer

from games.challenges.live.messages import LiveBoard
from games.challenges.live.stream import BoardStream

logger = logging.getLogger(__name__)

GROUP = "boards"
RETRY_SECONDS = 2
PUBLISH_TIMEOUT_SECONDS = 1
# Catches what no announcement brings: another process's change without Redis, or an outage.
POLL_SECONDS = 2


class Relay:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._streams: dict[str, dict[LiveBoard, BoardStream]] = {}  # by topic
        self._poller: asyncio.Task[None] | None = None

    def announce(self, topic: str) -> None:
        """Call from synchronous code, after commit. Never raises: the relay also polls."""
        if self._loop:
            # The in-memory layer is not thread-safe, and a move should not wait for Redis.
            asyncio.run_coroutine_threadsafe(self._publish(topic), self._loop)
        else:
            async_to_sync(self._publish)(topic)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Listen for as long as the web server runs."""
        self._loop = asyncio.get_running_loop()
        listener = asyncio.create_task(self._listen())
        try:
            yield
        finally:
            self._loop = None
            listener.cancel()
            with suppress(asyncio.CancelledError):
                await listener

    @contextmanager
    def watch(self, board: LiveBoard) -> Iterator[BoardStream]:
        self._poller = self._poller or asyncio.create_task(self._poll())
        streams = self._streams.setdefault(board.topic, {})
        stream = streams[board] = streams.get(board) or BoardStream(board)
        stream.watchers += 1
        try:
            yield stream
        finally:
            stream.watchers -= 1
            if not stream.watchers:
                streams.pop(board).close()
            if not streams:
                del self._streams[board.topic]
            if not self._streams:
                self._poller.cancel()
                self._poller = None

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            streams = {
                board: stream for some in self._streams.values() for board, stream in some.items()
            }
            try:
                versions = await database_sync_to_async(_versions)(list(streams))
            except Exception as error:
                logger.warning("Could not check the boards, and will try again: %r", error)
                continue
            for board, stream in streams.items():
                stream.wake_unless_at(versions.get(board))

    async def _publish(self, topic: str) -> None:
        message = {"type": "board.changed", "topic": topic}
        try:
            async with asyncio.timeout(PUBLISH_TIMEOUT_SECONDS):
                await get_channel_layer().group_send(GROUP, message)
        except Exception as error:
            logger.warning("Could not announce a board change: %r", error)

    async def _listen(self) -> None:
        while True:
            try:
                await self._wake_streams()
            except Exception as error:
                logger.warning("Lost the channel layer, and will rejoin: %r", error)
                await asyncio.sleep(RETRY_SECONDS)

    async def _wake_streams(self) -> None:
        layer = get_channel_layer()
        channel = await layer.new_channel()
        await layer.group_add(GROUP, channel)
        while True:
            message = await layer.receive(channel)
            for stream in self._streams.get(message["topic"], {}).values():
                stream.wake()


def _versions(boards: list[LiveBoard]) -> dict[LiveBoard, int]:
    by_kind = defaultdict(list)
    for board in boards:
        by_kind[type(board)].append(board)
    return {
        b: version for kind, some in by_kind.items() for b, version in kind.versions(some).items()
    }


relay = Relay()
