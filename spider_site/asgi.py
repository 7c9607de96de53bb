"""The web process: pages and the API on a few threads, sockets on the event loop."""

import os

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spider_site.settings")
_django = get_wsgi_application()

# These import models, which need the set-up above.
from games.challenges.live.relay import relay  # noqa: E402
from spider_site.server.bridge import WSGIBridge  # noqa: E402
from spider_site.server.sockets import sockets  # noqa: E402
from spider_site.server.types import Receive, Scope, Send  # noqa: E402


async def _lifespan(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    async with relay.running():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


application = ProtocolTypeRouter(
    {
        "http": WSGIBridge(
            _django, settings.SPIDER_HTTP_THREADS, settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        ),
        "websocket": sockets,
        "lifespan": _lifespan,
    }
)
