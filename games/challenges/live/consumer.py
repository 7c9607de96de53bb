"""The socket at /ws/challenges/{id}/."""

import asyncio
from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import Http404, QueryDict

from games.challenges.access import find_challenge
from games.challenges.boards import BoardName
from games.challenges.live.relay import relay
from games.challenges.models import Challenge


class BoardConsumer(AsyncWebsocketConsumer):
    """Sends a board on connect and after changes. Ignores whatever the watcher says."""

    # No such layer is configured, so a socket gets no channel of its own: the relay has one.
    channel_layer_alias = "none"

    _writer: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        challenge_id = self.scope["url_route"]["kwargs"]["challenge_id"]
        query = QueryDict(self.scope["query_string"])
        try:
            board = BoardName(query.get("board") or BoardName.OVERALL)
            challenge = await database_sync_to_async(find_challenge)(challenge_id)
        except (ValueError, Http404):
            await self.close()
            return
        await self.accept()
        self._writer = asyncio.create_task(self._write(challenge, board))

    async def __call__(self, *args: Any) -> None:
        try:
            await super().__call__(*args)
        finally:
            if self._writer:
                self._writer.cancel()

    async def _write(self, challenge: Challenge, board: BoardName) -> None:
        # The watcher can leave between a frame's arrival and the news that it has left.
        with relay.watch(challenge.pk, board) as feed, suppress(OSError, RuntimeError):
            async for frame in feed.frames(challenge.version):
                await self.send(frame)
