"""Shorthand for filling the desk."""

from datetime import timedelta

from django.db import transaction

from accounts.models import User
from games.challenges.actions.entering import enter
from games.engine import parse_action
from games.fairplay.actions.cases import file_readings
from games.fairplay.signals.log import Reading
from games.play.actions.playing import act, resign
from games.play.players import Player
from games.results.models import Result
from tests.fairplay.support import catch_up, flag

QUEUE = "/admin/fairplay/case/"
LOG = "/admin/fairplay/verdict/"


@transaction.atomic
def play_out(challenge, user, actions=()):
    """A ranked game played to its end by a user, or by a new one of that name."""
    if isinstance(user, str):
        user = User.objects.create_user(user)
    game, _ = enter(challenge, user)
    for seq, action in enumerate(actions):
        act(Player(user), game.public_id, seq, parse_action(action))
    resign(Player(user), game.public_id)
    return Result.objects.get(game=game)


def strong_case(result):
    return flag(result, pace=1, linked=1)


@transaction.atomic
def flag_copy(result, source):
    ends = {"last": result.moves - 1, "source_last": source.moves - 1}
    detail = {"first": 0, "source_first": 0, **ends}
    file_readings(result, {"copied": Reading(True, 50, "A copied line.", source.pk, detail)})


def settle(clock):
    clock.shift(timedelta(days=1))
    catch_up()


def page_of(case):
    return f"{QUEUE}{case.pk}/"


def route_of(case, result, part):
    return f"{page_of(case)}games/{result.game.public_id}/{part}/"


def post(api, address, **fields):
    return api.post(address, fields, format="multipart")


def decide(api, case, verdict, note="Seen.", **fields):
    return post(api, page_of(case), verdict=verdict, note=note, **fields)
