"""Just enough HTTP and WebSocket. The clients share the server's cores, so they must be light."""

import asyncio
import json
import re
import time
from contextlib import suppress
from ipaddress import IPv4Address
from itertools import count
from typing import Any, NamedTuple

from tests.services import HOST

TIMEOUT_SECONDS = 30
NO_ANSWER = 0

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
_VERSION = re.compile(rb'"version": ?(\d+)')
_TEXT, _PING = 0x81, 0x89
# Named in a header only, as a proxy would name each visitor.
_addresses = (IPv4Address("198.18.0.0") + n for n in count())


def _headers(port: int) -> str:
    return f"Host: {HOST}:{port}\r\nX-Forwarded-For: {next(_addresses)}\r\n"


class Answer(NamedTuple):
    status: int
    body: bytes = b""

    def json(self) -> Any:
        return json.loads(self.body)


class Client:
    """One kept-alive connection."""

    def __init__(self, port: int, token: str = "") -> None:
        self.token = token
        self._port, self._headers = port, _headers(port)
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def get(self, route: str) -> Answer:
        return await self._request("GET", route, "")

    async def post(self, route: str, **body: Any) -> Answer:
        return await self._request("POST", route, json.dumps(body))

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
            self._streams = None

    async def _request(self, method: str, route: str, body: str) -> Answer:
        token = f"Authorization: Token {self.token}\r\n" if self.token else ""
        request = (
            f"{method} /api/v1/{route} HTTP/1.1\r\n{self._headers}{token}"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}"
        )
        with suppress(OSError, asyncio.IncompleteReadError):
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await self._exchange(request.encode())
        self.close()
        return Answer(NO_ANSWER)

    async def _exchange(self, request: bytes) -> Answer:
        self._streams = self._streams or await asyncio.open_connection(HOST, self._port)
        reader, writer = self._streams
        if writer.is_closing():
            raise ConnectionResetError
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        return Answer(int(head[9:12]), await reader.readexactly(int(length[1]) if length else 0))


class Watcher(asyncio.Protocol):
    """Notes the version of the latest frame, and when it came."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self.version, self.heard_at, self.frames = -1, 0.0, 0
        self.accepted: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._buffer = b""

    @classmethod
    async def open(cls, port: int, challenge_id: str) -> "Watcher":
        transport, watcher = await asyncio.get_running_loop().create_connection(cls, HOST, port)
        watcher.transport = transport
        transport.write(
            f"GET /ws/challenges/{challenge_id}/ HTTP/1.1\r\n{_headers(port)}"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        if not await asyncio.wait_for(watcher.accepted, TIMEOUT_SECONDS):
            raise ConnectionRefusedError("The socket was refused.")
        return watcher

    def data_received(self, data: bytes) -> None:
        self._buffer += data
        if not self.accepted.done():
            head, end, rest = self._buffer.partition(b"\r\n\r\n")
            if not end:
                return
            self.accepted.set_result(head[9:12] == b"101")
            self._buffer = rest
        while self._take_frame():
            pass

    def _take_frame(self) -> bool:
        buffer = self._buffer
        if len(buffer) < 2:
            return False
        start = {126: 4, 127: 10}.get(buffer[1], 2)
        end = start + (int.from_bytes(buffer[2:start]) if start > 2 else buffer[1])
        if len(buffer) < end:
            return False
        if buffer[0] == _PING:
            # A pong, under a mask of zeros.
            self.transport.write(bytes([0x8A, 0x80 | buffer[1], 0, 0, 0, 0]) + buffer[start:end])
        elif buffer[0] == _TEXT and (version := _VERSION.search(buffer, start, end)):
            self.version, self.heard_at = int(version[1]), time.perf_counter()
            self.frames += 1
        self._buffer = buffer[end:]
        return True


async def open_watchers(port: int, challenge_id: str, number: int) -> list[Watcher]:
    watchers: list[Watcher] = []
    while len(watchers) < number:
        batch = range(min(50, number - len(watchers)))
        watchers += await asyncio.gather(*(Watcher.open(port, challenge_id) for _ in batch))
    return watchers


async def until_heard(watchers: list[Watcher], version: int) -> float:
    """When the last of them had this version."""
    async with asyncio.timeout(TIMEOUT_SECONDS):
        for watcher in watchers:
            while watcher.version < version:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
    return max(watcher.heard_at for watcher in watchers)


def close_watchers(watchers: list[Watcher]) -> None:
    for watcher in watchers:
        watcher.transport.abort()
