"""Declines an offer to switch to any protocol but WebSocket, such as `Upgrade: h2c`."""

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class DecliningProtocol(HttpToolsProtocol):
    """By itself, uvicorn answers such a request without its body, which the parser skips.

    So the request is read again from its start, less the offer.
    """

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        unread = memoryview(data)
        try:
            while unread:
                unread = unread[self._parse(unread) :]
        except HttpParserError:
            self.logger.warning(message := "Invalid HTTP request received.")
            self.send_400_response(message)

    def on_headers_complete(self) -> None:
        if not self._declines():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self._declines():
            super().on_message_complete()

    def _parse(self, data: memoryview) -> int:
        """Returns how many bytes are dealt with."""
        try:
            self.parser.feed_data(data)
        except HttpParserUpgrade as upgrade:
            if self._declines():
                self._read_head_again()
                return int(upgrade.args[0])
            if self._should_upgrade():
                self.handle_websocket_upgrade()
        return len(data)

    def _declines(self) -> bool:
        return (
            self.parser.should_upgrade()
            # The parser also takes this method for an upgrade, and would at each reading.
            and self.parser.get_method() != b"CONNECT"
            and not self._should_upgrade()
        )

    def _read_head_again(self) -> None:
        version = self.parser.get_http_version().encode()
        lines = [b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, version)]
        lines += [b"%b: %b" % header for header in self.headers if header[0] != b"upgrade"]
        # The old parser takes the request for finished, and perhaps the connection too.
        self.parser = HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn does
        self.parser.feed_data(b"\r\n".join(lines) + b"\r\n\r\n")
