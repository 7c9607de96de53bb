"""The web process: pages and the API on a few threads, sockets on the event loop."""

import gc
import os

from channels.routing import ProtocolTypeRouter
from django.core.wsgi import get_wsgi_application
from django.urls import resolve

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spider_site.settings")
_django = get_wsgi_application()

# These import models, which need the set-up above.
from games.challenges.live.relay import relay  # noqa: E402
from plumbing.subprocesses import subprocess_pool  # noqa: E402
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
        with subprocess_pool():
            await send({"type": "lifespan.startup.complete"})
            await receive()
    await send({"type": "lifespan.shutdown.complete"})


application = ProtocolTypeRouter(
    {"http": WSGIBridge(_django), "websocket": sockets, "lifespan": _lifespan}
)
