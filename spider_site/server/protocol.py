"""uvicorn's protocols, with limits on what one slow client can hold."""

import asyncio

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from spider_site.server.upgrades import DecliningProtocol

HEADER_SECONDS = 20
MAX_HEADER_BYTES = 64 * 1024


class TimeoutProtocol(DecliningProtocol):
    """By itself, uvicorn waits for a request's headers forever and at any size."""

    # Runs from the connection's start, or from a later request's, until its headers end.
    _header_timer: asyncio.TimerHandle | None = None
    _header_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_headers()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        # Any byte stops uvicorn's idle timer, even a blank line that begins no request.
        if self.cycle and self.cycle.response_complete:
            self._await_headers()
        super().data_received(data)
        if self._header_timer and not (self.cycle and self.cycle.more_body):
            self._header_bytes += len(data)
            if self._header_bytes > MAX_HEADER_BYTES:
                self.transport.abort()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._await_headers()

    def on_headers_complete(self) -> None:
        self._stop_waiting()
        super().on_headers_complete()

    def _await_headers(self) -> None:
        if not self._header_timer:
            self._header_bytes = 0
            self._header_timer = self.loop.call_later(HEADER_SECONDS, self.transport.abort)

    def _stop_waiting(self) -> None:
        if self._header_timer:
            self._header_timer.cancel()
            self._header_timer = None


class BoundedSocketProtocol(WebSocketsSansIOProtocol):
    """By itself, uvicorn keeps every pong for a watcher that pings and never reads."""

    def handle_ping(self) -> None:
        if self.writable.is_set():
            super().handle_ping()
        else:
            self.conn.data_to_send()
