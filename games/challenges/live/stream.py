"""One board's messages, read and serialised once for all its watchers in this process."""

import asyncio
import logging
from collections.abc import AsyncIterator

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError

from games.challenges.live.messages import BoardMessage, LiveBoard
from plumbing.resilience import logging_failure

logger = logging.getLogger(__name__)

# Changes that come closer together than this share a message.
COALESCE_SECONDS = 0.25
# A message costs by its watchers, so a crowd gets fewer and leaves the process to the players.
COALESCE_SECONDS_A_WATCHER = 0.002
LONGEST_COALESCE_SECONDS = 2
# About a millisecond of writing, after which the loop serves whatever else has come.
WATCHERS_AT_ONCE = 25


class BoardStream:
    def __init__(self, board: LiveBoard) -> None:
        self.watchers = 0
        self._board = board
        self._message = BoardMessage(-1, "", None)
        self._is_gone = False
        self._woken = asyncio.Event()
        self._waiting: set[asyncio.Event] = set()
        self._task = asyncio.create_task(self._follow())

    def wake(self) -> None:
        self._woken.set()

    def wake_unless_at(self, version: int | None) -> None:
        if version is None or version > self._message.version:
            self.wake()

    def close(self) -> None:
        self._task.cancel()

    async def messages(self, version: int) -> AsyncIterator[BoardMessage]:
        """From `version` on, until the board is gone. A slow reader skips, and delays nobody."""
        self.wake_unless_at(version)
        while not self._is_gone:
            if self._message.version < version:
                await self._await_turn()
            else:
                version = self._message.version + 1
                yield self._message

    async def _await_turn(self) -> None:
        self._waiting.add(turn := asyncio.Event())
        try:
            await turn.wait()
        finally:
            self._waiting.discard(turn)

    async def _follow(self) -> None:
        while True:
            await self._woken.wait()
            self._woken.clear()
            try:
                with logging_failure("a board's message"):
                    await self._refresh()
            except DatabaseError as error:
                logger.warning("Could not read a board, and will try again: %s", error)
            crowded = min(self.watchers * COALESCE_SECONDS_A_WATCHER, LONGEST_COALESCE_SECONDS)
            await asyncio.sleep(max(COALESCE_SECONDS, crowded))

    async def _refresh(self) -> None:
        message = await database_sync_to_async(self._board.read)()
        self._is_gone, self._message = message is None, message or self._message
        for count, turn in enumerate(list(self._waiting), 1):
            turn.set()
            if count % WATCHERS_AT_ONCE == 0:
                await asyncio.sleep(0)
