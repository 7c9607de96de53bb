"""How a player likes the table. An account stores only the settings that they have chosen.

A new setting needs a field here, its name in the `Settings` type of `table/page/settings.js`, and
an input of that name in `table/menu.html`.
"""

from typing import Any

from django.db import transaction
from rest_framework import serializers

from accounts.models import User
from plumbing.api import SwitchField

FELTS = ("green", "blue", "wine", "slate")
BACKS = ("web", "lattice", "waves", "rays")


class SettingsSerializer(serializers.Serializer[Any]):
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


@transaction.atomic
def change_settings(user: User, changes: dict[str, Any]) -> dict[str, Any]:
    """Merges under a lock, so that two devices cannot undo each other. Returns all choices."""
    user = user.lock_and_reread()
    user.settings |= changes
    user.save(update_fields=["settings"])
    return dict(user.settings)
