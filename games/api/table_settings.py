"""How a player likes the table. An account stores only the settings that they have chosen.

A new setting needs a field here, its name in the `Settings` type of `table/page/settings.js`, and
an input of that name in `table/menu.html`.
"""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from games.api.authentication import account
from games.api.base import SwitchField, validated
from games.api.routes import route
from games.profiles.actions import change_settings

FELTS = ("green", "blue", "wine", "slate")
BACKS = ("web", "lattice", "waves", "rays")


class SettingsSerializer(Serializer[Any]):
    one_tap = SwitchField(default=False, help_text="A tap sends a card to the best column.")
    large_print = SwitchField(default=False)
    four_colour = SwitchField(default=False, help_text="Each suit has its own colour.")
    shade = SwitchField(default=True, help_text="Cards that cannot be lifted are shaded.")
    clock = SwitchField(default=True, help_text="The clock is on show.")
    sound = SwitchField(default=False)
    ask_to_deal = SwitchField(default=False)
    shortcuts = SwitchField(default=True, help_text="Letter and number keys act.")
    felt = serializers.ChoiceField(FELTS, default=FELTS[0])
    back = serializers.ChoiceField(BACKS, default=BACKS[0])


def with_defaults(chosen: dict[str, Any]) -> dict[str, Any]:
    return dict(SettingsSerializer(chosen).data)


class SettingsView(APIView):
    @route("Read my table settings", SettingsSerializer)
    def get(self, request: Request) -> Response:
        return Response(with_defaults(account(request).settings))

    @route("Change my table settings", SettingsSerializer, body=SettingsSerializer)
    def put(self, request: Request) -> Response:
        """Those left out stay as they are."""
        changes = validated(SettingsSerializer, request.data, partial=True)
        return Response(with_defaults(change_settings(account(request), changes)))
