"""How uvicorn is set up."""

import socket

import uvicorn

# Watchers have nothing to say.
MAX_SOCKET_MESSAGE = 4096
SHUTDOWN_SECONDS = 5


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=2048)


def web_server() -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            "spider_site.asgi:application",
            lifespan="on",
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
