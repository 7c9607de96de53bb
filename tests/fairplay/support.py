"""Shorthand for making cases."""

from django.db import transaction

from games.challenges.actions.boards import settle_due
from games.fairplay.actions.assessing import assess_next
from games.fairplay.actions.cases import file_readings
from games.fairplay.actions.reviewers import appoint
from games.fairplay.actions.sanctions import set_marks
from games.fairplay.marks import Marks
from games.fairplay.models import Case
from games.fairplay.signals.log import Reading
from games.results.models import Result
from games.standings.actions import add_up_next_daily
from tests.support import enter, play, resign


def finish(api, challenge, actions=()):
    """Play a ranked game to its end, and return its result."""
    game = resign(api, play(api, enter(api, challenge), actions))
    return Result.objects.get(game__public_id=game["id"])


def flag(result, **values):
    """File signals by kind, such as pace=1, and return the player's latest case."""
    readings = {kind: Reading(True, value, f"The {kind} signal.") for kind, value in values.items()}
    with transaction.atomic():
        file_readings(result, readings)
    return Case.objects.filter(player=result.player).latest("pk")


def set_eligible(result_pks, eligible):
    """With no verdict behind it."""
    set_marks(dict.fromkeys(result_pks, Marks(eligible, forfeited=False)))


def make_reviewer(make_api, name="rita"):
    api = make_api(name)
    appoint(api.user)
    return api


def catch_up():
    """Do what the worker would."""
    settle_due()
    while assess_next() or add_up_next_daily():
        pass
