"""The web process: pages and the API on a few threads, sockets on the event loop."""

import gc
import os

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import resolve

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spider_site.settings")
_django = get_wsgi_application()

# These import models, which need the set-up above.
from games.challenges.live.relay import relay  # noqa: E402
from spider_site.server.bridge import WSGIBridge  # noqa: E402
from spider_site.server.sockets import sockets  # noqa: E402
from spider_site.server.types import Receive, Scope, Send  # noqa: E402


async def _lifespan(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    # Imports every view now, so that the first players do not wait for it.
    resolve("/")
    # What is loaded stays for good, and each full collection would pause all players to scan it.
    gc.collect()
    gc.freeze()
    async with relay.running():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


_moves = WSGIBridge(_django, settings.SPIDER_MOVE_THREADS, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
_others = WSGIBridge(_django, settings.SPIDER_HTTP_THREADS, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


async def _http(scope: Scope, receive: Receive, send: Send) -> None:
    """Moves have threads of their own, so none waits behind a password hash or an export."""
    is_move = scope["method"] == "POST" and scope["path"].endswith("/moves/")
    await (_moves if is_move else _others)(scope, receive, send)


application = ProtocolTypeRouter({"http": _http, "websocket": sockets, "lifespan": _lifespan})
