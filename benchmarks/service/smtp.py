"""A mail server on loopback that takes no mail."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from tests.services import HOST


class MailServer:
    """It hangs up at once, unless it is being silent."""

    def __init__(self) -> None:
        self._is_silent = False
        self._callers: list[asyncio.StreamWriter] = []

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._answer, HOST, 0)
        self.url = f"smtp://{HOST}:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *error: object) -> None:
        self._server.close()

    @contextmanager
    def silent(self) -> Iterator[list[asyncio.StreamWriter]]:
        """Yields the connections that it keeps waiting."""
        self._is_silent, self._callers = True, []
        try:
            yield self._callers
        finally:
            self._is_silent = False
            for caller in self._callers:
                caller.close()

    def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if self._is_silent:
            self._callers.append(writer)
        else:
            writer.close()
