"""Plays scripts through the site's own write path, with this process's clock moved to suit."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta

import time_machine
from django.db import transaction
from django.db.models import Q

from accounts.models import User
from games.challenges.actions.boards import settle_due
from games.challenges.actions.hosting import add_spare
from games.challenges.dailies import dailies_on
from games.challenges.days import midnight
from games.challenges.models import Challenge
from games.challenges.spares import SparePool
from games.engine import GameState, Rules
from games.fairplay.actions.assessing import assess_next
from games.fairplay.actions.engine_play import check_engine_play
from games.fairplay.actions.form import read_next_form
from games.fairplay.actions.traces import Device, enter_traced
from games.ladder.actions.starting import start_ladder_game
from games.play import vault
from games.play.actions.playing import act, resign, take_hint
from games.play.models import Game
from games.play.players import Player
from games.play.vault import Role
from games.results.actions.house import play_next_deal
from games.results.models import Result
from games.simulation.players import ProvenDeal, ScriptedPlayer
from games.simulation.scripts import Script
from games.standings.actions import add_up_next_daily

PREFIX = "sim-"
# From the range set aside for documentation. Everyone shares it, as a club would.
_ADDRESS = "192.0.2.1"


@contextmanager
def clock_at(moment: datetime) -> Iterator[time_machine.Traveller]:
    with time_machine.travel(moment, tick=False) as clock:
        yield clock


def simulated_user(name: str) -> User:
    """Nobody can log in as one."""
    return User.objects.named(PREFIX + name).first() or User.objects.create_user(PREFIX + name)


def open_day(day: date, deals: list[ProvenDeal]) -> list[Challenge]:
    """Given one deal for each suit count, and pools that hold no others."""
    for deal in deals:
        solution = " ".join(map(str, deal.solution))
        add_spare(SparePool(Rules.CLASSIC, deal.suits, for_dailies=True), deal.seed, solution)
    with clock_at(midnight(day)):
        dailies = dailies_on(day)
        while play_next_deal():
            pass
        return list(Challenge.objects.filter(pk__in=[d.pk for d in dailies]).order_by("suits"))


# One commit a game: a commit for each move would spend most of the time waiting for the disk.
@transaction.atomic
def perform(challenge: Challenge, player: ScriptedPlayer, start: datetime) -> Result:
    with clock_at(start) as clock:
        user = simulated_user(player.name)
        game, _ = enter_traced(challenge, user, Device(player.device, _ADDRESS))
        _play(Player(user), game, player.script, clock)
    return Result.objects.get(game=game)


@transaction.atomic
def perform_on_ladder(
    name: str, suits: int, write: Callable[[GameState], Script], start: datetime
) -> None:
    """`write` is given the whole deal, and must look only at what is face up."""
    with clock_at(start) as clock:
        user = simulated_user(name)
        game, _ = start_ladder_game(user, suits)
        _play(Player(user), game, write(vault.deal_of(game.deal, Role.WORKER).start()), clock)


def _play(player: Player, game: Game, script: Script, clock: time_machine.Traveller) -> None:
    """The whole script. Then resigns, unless it won."""
    for seq, step in enumerate(script):
        if step.hinted:
            take_hint(player, game.public_id)
        clock.shift(timedelta(seconds=step.wait))
        act(player, game.public_id, seq, step.action, think_ms=round(1000 * step.wait))
    resign(player, game.public_id)


def catch_up(moment: datetime, examining: Q) -> None:
    """Do what the workers would have done by then, but Engine play only for those games."""
    with clock_at(moment):
        settle_due()
        while play_next_deal() or assess_next() or read_next_form() or add_up_next_daily():
            pass
        for result_pk in (
            Result.objects.filter(examining).order_by("pk").values_list("pk", flat=True)
        ):
            check_engine_play(result_pk)
