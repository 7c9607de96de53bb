from itertools import accumulate
from random import Random

import pytest

from games.engine import Command
from games.fairplay.signals.log import Log, Turn
from games.fairplay.signals.pace import pace
from games.fairplay.signals.thresholds import Thresholds
from games.simulation.scripts import human_tempo, timed
from tests.fairplay.lines import OPENING, line, log_of

LINE = line(0)


def read(waits, thresholds=None, **turn):
    turns = (Turn(action, at, **turn) for action, at in zip(LINE, accumulate(waits), strict=True))
    return pace(Log(OPENING, tuple(turns)), thresholds or Thresholds())


def human_waits(player=0):
    return [step.wait for step in timed(OPENING, LINE, human_tempo(Random(player)))]


def quick_waits():
    random = Random(0)
    return [random.uniform(0.02, 0.2) for _ in LINE]


@pytest.mark.parametrize("player", range(5))
def test_uneven_play_with_pauses_passes(player):
    assert not read(human_waits(player)).fired


def test_instant_play_fires_even_after_one_long_wait():
    waits = quick_waits()
    waits[10] = 600
    reading = read(waits)
    assert reading.fired
    assert reading.value < 0.2
    assert "faster than hands" in reading.sentence


def test_a_steady_beat_fires_however_slow():
    random = Random(0)
    reading = read([random.gauss(3, 0.1) for _ in LINE])
    assert reading.fired
    assert "even" in reading.sentence
    assert "faster" not in reading.sentence


def test_not_looking_at_the_deals_fires():
    waits = human_waits()
    for seq, action in enumerate(LINE[:-1]):
        if action is Command.DEAL:
            waits[seq + 1] = 0.3
    reading = read(waits)
    assert reading.fired
    assert reading.sentence.startswith("Play went on 0.30 seconds")


@pytest.mark.parametrize("round_trip", [0.01, 1.0])
def test_queued_moves_arriving_in_bursts_are_neither_fast_nor_even(round_trip):
    waits, burst = [], []
    for played, wait in zip(log_of(LINE).replay(), human_waits(), strict=True):
        burst.append(wait)
        if played.showed or played.seq == len(LINE) - 1:
            waits += [sum(burst), *[round_trip] * (len(burst) - 1)]
            burst = []
    assert waits.count(round_trip) > 20
    assert not read(waits).fired


def test_following_hints_quickly_is_lawful():
    assert not read(quick_waits(), hinted=True).fired


def test_playing_the_last_joins_at_one_press_does_not_quicken_the_pace():
    last_card = max(played.seq for played in log_of(LINE).replay() if played.showed)
    chosen, joins = human_waits()[: last_card + 1], len(LINE) - last_card - 1
    by_hand = read(chosen + [30] * joins)
    borderline = Thresholds(pace_seconds=by_hand.value - 0.001)

    assert joins > 1
    assert not read(chosen + [0.05] * joins, borderline).fired


def test_undoing_and_redoing_quickly_is_lawful():
    actions, waits = [], []
    for played, wait in zip(log_of(LINE[:-1]).replay(), human_waits(), strict=False):
        action, times = played.turn.action, 0 if played.showed else 20
        actions += [action, *[Command.UNDO, action] * times]
        waits += [wait, *[0, 0] * times]
    turns = map(Turn, actions, accumulate(waits))

    assert pace(Log(OPENING, tuple(turns)), Thresholds()).value == read(human_waits()).value


def test_what_the_client_claims_neither_accuses_nor_excuses():
    assert not read(human_waits(), think_ms=0).fired
    assert read(quick_waits(), think_ms=5000).fired


@pytest.mark.parametrize("actions", [(), LINE[:8], [Command.DEAL, Command.UNDO] * 40])
def test_a_game_with_few_new_cards_is_not_judged(actions):
    assert not pace(log_of(actions, wait=0), Thresholds(pace_samples=15)).fired


def test_the_operator_sets_how_fast_is_too_fast():
    assert read(human_waits(), Thresholds(pace_seconds=60)).fired
