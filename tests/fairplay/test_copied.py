import json
import subprocess
import sys
from random import Random

import pytest

from games.engine import Command
from games.fairplay.signals.copied import copied_line
from games.fairplay.signals.summary import summarise
from games.fairplay.signals.thresholds import Thresholds
from games.simulation.cheats import with_padding
from tests.fairplay.lines import OPENING, field_of, line, log_of

LINE = line(0)


def read(key, field):
    return copied_line(key, field, Thresholds())


def padded(disguise):
    return [step.action for step in with_padding(OPENING, LINE, Random(disguise))]


def test_a_copy_names_its_source_and_the_source_is_left_alone():
    field = field_of(log_of(line(1)), log_of(LINE), log_of(LINE))
    reading, last = read(2, field), len(LINE) - 1
    assert (reading.fired, reading.source, reading.value) == (True, 1, len(LINE))
    assert reading.detail == {"first": 0, "last": last, "source_first": 0, "source_last": last}
    assert not read(1, field).fired


@pytest.mark.parametrize("disguise", range(5))
def test_padding_and_reordering_hide_nothing(disguise):
    copy = padded(disguise)
    reading = read(1, field_of(log_of(LINE), log_of(copy)))
    assert len(copy) > len(LINE) + 20
    assert reading.fired
    assert reading.value >= len(LINE) - 3
    assert reading.detail["last"] > reading.detail["source_last"] + 20


def test_starting_first_does_not_make_the_slower_game_the_source():
    field = field_of(log_of(LINE, wait=60), log_of(LINE, wait=1), apart=10)
    assert read(0, field).source == 1
    assert not read(1, field).fired


def test_a_ring_of_copies_is_not_common_ground():
    field = field_of(log_of(LINE), *(log_of(padded(n)) for n in range(8)))
    assert [read(key, field).source for key in field.games] == [None, *[0] * 8]


def test_players_who_go_their_own_ways_pass():
    field = field_of(*(log_of(line(player)) for player in range(20)))
    assert not any(read(key, field).fired for key in field.games)


def test_an_opening_that_the_field_shares_does_not_count():
    logs = [log_of(line(player, after=LINE[:42])[:49]) for player in range(8)]
    assert read(1, field_of(*logs[:2])).fired
    field = field_of(*logs)
    assert not any(read(key, field).fired for key in field.games)


def test_hinted_moves_do_not_count():
    follower = log_of(LINE, hinted=range(20, len(LINE)))
    reading = read(1, field_of(log_of(LINE), follower))
    assert (reading.fired, reading.value) == (False, 20)


def test_a_game_with_no_moves_is_no_copy():
    assert not read(1, field_of(log_of(()), log_of(()))).fired


def test_a_summary_is_json_and_the_same_in_another_process():
    code = "from tests.fairplay.lines import *; print(summarise(log_of(line(0)))['tables'])"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    summary = summarise(log_of(LINE))
    assert json.loads(json.dumps(summary)) == summary
    assert json.loads(printed) == summary["tables"]


def test_undone_moves_leave_the_line():
    summary = summarise(log_of([*LINE[:5], Command.UNDO, Command.UNDO]))
    assert (summary["actions"], summary["length"], summary["seqs"]) == (7, 3, [0, 1, 2])
