"""One board's frames, read and serialised once for all its watchers in this process."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import suppress

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError

from games.challenges.boards import Board, BoardName
from games.challenges.models import Challenge
from games.challenges.rankings import PAGE_SIZE
from plumbing.resilience import carrying_on

logger = logging.getLogger(__name__)

# Changes that come closer together than this share a frame.
COALESCE_SECONDS = 0.25
# A frame costs by its watchers, so a crowd gets fewer and leaves the process to the players.
COALESCE_SECONDS_A_WATCHER = 0.002
LONGEST_COALESCE_SECONDS = 2
# About a millisecond of writing, after which the loop serves whatever else has come.
WATCHERS_AT_ONCE = 25
# Catches what no announcement brings: another process's change without Redis, or an outage.
POLL_SECONDS = 2


class Feed:
    def __init__(self, challenge_pk: int, board: BoardName) -> None:
        self.watchers = 0
        self._challenge_pk = challenge_pk
        self._board = board
        self._version = -1
        self._frame = ""
        self._woken = asyncio.Event()
        self._waiting: set[asyncio.Event] = set()
        self._task = asyncio.create_task(self._follow())

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        self._task.cancel()

    async def frames(self, version: int) -> AsyncIterator[str]:
        """Frames from `version` on. A slow reader skips to the newest and delays nobody."""
        if self._version < version:
            self.wake()
        while True:
            while self._version < version:
                await self._await_turn()
            version = self._version + 1
            yield self._frame

    async def _await_turn(self) -> None:
        self._waiting.add(turn := asyncio.Event())
        try:
            await turn.wait()
        finally:
            self._waiting.discard(turn)

    async def _follow(self) -> None:
        while True:
            self._woken.clear()
            try:
                with carrying_on("a board's frame"):
                    await self._refresh()
            except DatabaseError as error:
                logger.warning("Could not read a board, and will try again: %s", error)
            crowded = min(self.watchers * COALESCE_SECONDS_A_WATCHER, LONGEST_COALESCE_SECONDS)
            await asyncio.sleep(max(COALESCE_SECONDS, crowded))
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._woken.wait()

    async def _refresh(self) -> None:
        if newer := await database_sync_to_async(self._read_if_newer)():
            self._version, self._frame = newer
            for count, turn in enumerate(list(self._waiting), 1):
                turn.set()
                if count % WATCHERS_AT_ONCE == 0:
                    await asyncio.sleep(0)

    def _read_if_newer(self) -> tuple[int, str] | None:
        challenges = Challenge.objects.select_related("deal")
        newer = challenges.filter(pk=self._challenge_pk, version__gt=self._version).first()
        if newer is None:
            return None
        board = Board(newer, self._board)
        page = board.edition | {"entries": board.rows(1, PAGE_SIZE), "total": board.count()}
        return newer.version, json.dumps({"type": "leaderboard", **page}, separators=(",", ":"))
