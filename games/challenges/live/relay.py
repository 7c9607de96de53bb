"""Carries "this board changed" from any process to the feeds of every web process.

Each process joins the channel layer once, however many sockets it serves.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from games.challenges.boards import BoardName
from games.challenges.live.feed import Feed

logger = logging.getLogger(__name__)

GROUP = "boards"
RETRY_SECONDS = 2
PUBLISH_TIMEOUT_SECONDS = 1


class Relay:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._feeds: dict[tuple[int, BoardName], Feed] = {}

    def announce(self, challenge_pk: int) -> None:
        """Call from synchronous code, after commit. Never raises: the feeds also poll."""
        if self._loop:
            # The in-memory layer is not thread-safe, and a move should not wait for Redis.
            asyncio.run_coroutine_threadsafe(self._publish(challenge_pk), self._loop)
        else:
            async_to_sync(self._publish)(challenge_pk)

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
    def watch(self, challenge_pk: int, board: BoardName) -> Iterator[Feed]:
        key = (challenge_pk, board)
        if key not in self._feeds:
            self._feeds[key] = Feed(challenge_pk, board)
        feed = self._feeds[key]
        feed.watchers += 1
        try:
            yield feed
        finally:
            feed.watchers -= 1
            if not feed.watchers:
                self._feeds.pop(key).close()

    async def _publish(self, challenge_pk: int) -> None:
        message = {"type": "board.changed", "challenge": challenge_pk}
        try:
            async with asyncio.timeout(PUBLISH_TIMEOUT_SECONDS):
                await get_channel_layer().group_send(GROUP, message)
        except Exception as error:
            logger.warning("Could not announce a board change: %r", error)

    async def _listen(self) -> None:
        while True:
            try:
                await self._wake_feeds()
            except Exception as error:
                logger.warning("Lost the channel layer, and will rejoin: %r", error)
                await asyncio.sleep(RETRY_SECONDS)

    async def _wake_feeds(self) -> None:
        layer = get_channel_layer()
        channel = await layer.new_channel()
        await layer.group_add(GROUP, channel)
        while True:
            message = await layer.receive(channel)
            for board in BoardName:
                if feed := self._feeds.get((message["challenge"], board)):
                    feed.wake()


relay = Relay()
