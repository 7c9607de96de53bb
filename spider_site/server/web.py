"""How uvicorn is set up."""

import resource
import socket
from contextlib import suppress

import uvicorn

from spider_site.server.protocol import BoundedSocketProtocol, TimeoutProtocol

# Watchers have nothing to say.
MAX_SOCKET_MESSAGE = 4096
SHUTDOWN_SECONDS = 5
# Longer than a player thinks, so that a move seldom needs a new connection.
KEEP_ALIVE_SECONDS = 75
OPEN_FILES = 65_536


def raise_file_limit() -> None:
    """Each connection is an open file, and many systems start a process with 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=2048)


def web_server() -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            "spider_site.asgi:application",
            http=TimeoutProtocol,
            ws=BoundedSocketProtocol,
            lifespan="on",
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            log_config=None,
            access_log=False,
            server_header=False,
            # Django's settings decide which forwarded headers to trust.
            proxy_headers=False,
            ws_max_size=MAX_SOCKET_MESSAGE,
            # Compression would more than double the memory of each socket.
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
    )
