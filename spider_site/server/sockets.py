"""Which sockets exist, and which pages may open them."""

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.urls import path, re_path

from games.challenges.live.consumer import BoardConsumer
from spider_site.server.types import Receive, Scope, Send


class Refuse(WebsocketDenier):
    channel_layer_alias = BoardConsumer.channel_layer_alias


_refuse = Refuse.as_asgi()
_routes = URLRouter(
    [path("ws/challenges/<challenge_id>/", BoardConsumer.as_asgi()), re_path("", _refuse)]
)


async def sockets(scope: Scope, receive: Receive, send: Send) -> None:
    headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
    # Only browsers send an Origin, and only they can be made to act for another site.
    origin = headers.get(b"origin")
    allowed = origin is None or _is_ours(origin, headers.get(b"host", ""))
    await (_routes if allowed else _refuse)(scope, receive, send)


def _is_ours(origin: str, host: str) -> bool:
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    domain, _ = split_domain_port(host)
    return origin == f"http://{host}" and validate_host(domain, settings.ALLOWED_HOSTS)
