"""Serves Django's WSGI handler from the event loop that holds the sockets.

Django's ASGI handler starts a thread, and so a database connection, for each request. Here a few
threads do all the work, and none of them ever waits for a client: the loop reads the whole
request first and writes the whole response afterwards.
"""

import asyncio
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any, NamedTuple

from django.core.handlers.wsgi import WSGIHandler

from spider_site.operations.metrics import IN_HAND
from spider_site.server.types import Receive, Scope, Send

BODY_TIMEOUT_SECONDS = 30


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


class BodyTooLarge(Exception):
    pass


class WSGIBridge:
    def __init__(self, handler: WSGIHandler, threads: int, max_body: int) -> None:
        self._handler = handler
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="http")
        self._max_body = max_body

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            async with asyncio.timeout(BODY_TIMEOUT_SECONDS):
                body = await self._read_body(receive)
        except ConnectionAbortedError:
            return
        except BodyTooLarge:
            reply = _error(413, "too_large", f"A body is at most {self._max_body // 1024} KiB.")
        except TimeoutError:
            reply = _error(408, "timeout", f"The body took over {BODY_TIMEOUT_SECONDS} seconds.")
        else:
            loop = asyncio.get_running_loop()
            environ = environ_of(scope, body)
            with IN_HAND.track_inprogress():
                reply = await loop.run_in_executor(self._pool, self._handle, environ)
        headers = [(k.encode("latin-1"), v.strip().encode("latin-1")) for k, v in reply.headers]
        await send({"type": "http.response.start", "status": reply.status, "headers": headers})
        await send({"type": "http.response.body", "body": reply.body})

    async def _read_body(self, receive: Receive) -> bytes:
        body = bytearray()
        while True:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise ConnectionAbortedError
            body += message.get("body", b"")
            if len(body) > self._max_body:
                raise BodyTooLarge
            if not message.get("more_body"):
                return bytes(body)

    def _handle(self, environ: dict[str, Any]) -> Reply:
        headers: list[tuple[str, str]] = []

        def start_response(status: str, given: list[tuple[str, str]], /) -> None:
            headers.extend(given)

        response: Any = self._handler(environ, start_response)  # type: ignore[arg-type]
        try:
            return Reply(response.status_code, headers, b"".join(response))
        finally:
            # Ends the request on the thread that owns its database connection.
            response.close()


def environ_of(scope: Scope, body: bytes) -> dict[str, Any]:
    host, port = scope["server"]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope.get('http_version', '1.1')}",
        "REMOTE_ADDR": scope["client"][0] if scope.get("client") else "",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
    }
    for raw_name, raw_value in scope["headers"]:
        # X_Forwarded_For would otherwise pass for the X-Forwarded-For that a proxy sets.
        if b"_" in raw_name:
            continue
        name = raw_name.decode("latin-1").upper().replace("-", "_")
        key = name if name == "CONTENT_TYPE" else f"HTTP_{name}"
        value = raw_value.decode("latin-1")
        separator = "; " if name == "COOKIE" else ","
        environ[key] = environ[key] + separator + value if key in environ else value
    environ["CONTENT_LENGTH"] = str(len(body))
    return environ


def _error(status: int, code: str, detail: str) -> Reply:
    body = json.dumps({"code": code, "detail": detail}).encode()
    headers = [("Content-Type", "application/json"), ("Content-Length", str(len(body)))]
    return Reply(status, headers, body)
