"""A ladder game's day without a move is counted only while the site is on."""

from datetime import timedelta

from spider_site.background.chores import CHORES
from tests.ladder.support import start
from tests.support import fetch, play


def do_chores():
    for chore in CHORES:
        if not isinstance(steps := chore.run(), bool | None):
            list(steps)


def test_a_game_outlasts_the_site_being_off_and_then_expires_as_ever(ada, clock):
    game = play(ada, start(ada), ["deal"])
    do_chores()
    clock.shift(timedelta(hours=25))
    do_chores()
    assert fetch(ada, game).json()["status"] == "playing"

    clock.shift(timedelta(hours=23, minutes=59))
    assert fetch(ada, game).json()["status"] == "playing"
    clock.shift(timedelta(minutes=2))
    assert fetch(ada, game).json()["status"] == "expired"
