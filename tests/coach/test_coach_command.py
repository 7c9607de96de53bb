"""`spider coach` as a real process."""

import json
import os
import pty
import subprocess
import sys
import termios

import pytest

from games.coach.levels import BEST, Level
from games.coach.player import Coach, warm_up
from games.engine import parse_action
from tests.solver.helpers import opening, wins

DEAL = {"suits": 1, "seed": "42"}


@pytest.fixture(autouse=True)
def _no_database(monkeypatch):
    warm_up()  # so that each process finds the cache
    monkeypatch.setenv("DATABASE_URL", "none")
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)


def run(records, *options, stderr=subprocess.PIPE):
    done = subprocess.run(
        [sys.executable, "-m", "spider_site", "coach", "-", *options],
        input=json.dumps(records),
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
    )
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()], done.stderr


def test_master_plays_on_from_the_end_of_each_record():
    win = " ".join(map(str, Coach(1, Level.MASTER).finish(opening("42", 1))[0]))
    stuck = {"suits": 4, "seed": "227", "actions": "deal deal deal deal deal"}
    records = [DEAL, DEAL | {"actions": win}, stuck, DEAL | {"actions": "undo"}]
    status, [whole, won, lost, refused], errors = run(records)

    assert whole == {"won": True, "actions": win}
    assert wins(opening("42", 1), map(parse_action, win.split()))
    assert (won, lost) == ({"won": True, "actions": ""}, {"won": False, "actions": ""})
    assert (status, refused["code"], errors) == (1, "nothing_to_undo", "")


def test_best_is_a_level_and_plays_otherwise_than_master():
    status, [line], _ = run([DEAL], "--level", "best")

    best, master = (Coach(1, level).finish(opening("42", 1))[0] for level in (BEST, Level.MASTER))
    assert (status, line["won"], line["actions"].split()) == (0, True, list(map(str, best)))
    assert best != master


def test_a_terminal_gets_a_progress_bar_at_the_level_asked_for():
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    status, [line], _ = run([DEAL], "--level", "Club", stderr=terminal)
    shown = os.read(screen, 65536).decode()
    os.close(screen)
    os.close(terminal)

    actions, _ = Coach(1, Level.CLUB).finish(opening("42", 1))
    assert (status, line["actions"].split()) == (0, list(map(str, actions)))
    assert "of 94 unseen cards" in shown


def test_an_unknown_level_is_refused_with_the_real_ones():
    status, lines, errors = run([DEAL], "--level", "god")

    assert (status, lines) == (2, [])
    assert all(level in errors for level in Level)
