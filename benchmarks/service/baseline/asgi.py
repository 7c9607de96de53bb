"""Django's ASGI handler, and one Channels group member for each socket."""

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application


class BoardConsumer(AsyncWebsocketConsumer):
    groups = ["board"]

    async def board_changed(self, message: dict[str, str]) -> None:
        await self.send(message["frame"])


application = ProtocolTypeRouter(
    {"http": get_asgi_application(), "websocket": BoardConsumer.as_asgi()}
)
