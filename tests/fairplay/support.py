"""Shorthand for making cases."""

from django.db import transaction

from games.challenges.actions.results import settle_due
from games.challenges.models import Entry
from games.fairplay.actions.assessing import assess_next
from games.fairplay.actions.cases import file_readings
from games.fairplay.actions.reviewers import appoint
from games.fairplay.models import Case
from games.fairplay.signals.log import Reading
from games.standings.actions import reckon_next
from tests.support import enter, play, resign


def finish(api, challenge, actions=()):
    """Play a ranked game to its end, and return its entry."""
    game = resign(api, play(api, enter(api, challenge), actions))
    return Entry.objects.get(game__public_id=game["id"])


def flag(entry, **values):
    """File signals by kind, such as pace=1, and return the player's latest case."""
    readings = {kind: Reading(True, value, f"The {kind} signal.") for kind, value in values.items()}
    with transaction.atomic():
        file_readings(entry, readings)
    return Case.objects.filter(player=entry.player).latest("pk")


def make_reviewer(make_api, name="rita"):
    api = make_api(name)
    appoint(api.user)
    return api


def catch_up():
    """Do what the worker would."""
    settle_due()
    while assess_next() or reckon_next():
        pass
