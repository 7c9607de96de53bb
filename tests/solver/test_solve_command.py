"""`spider solve` as a real process."""

import json
import os
import pty
import subprocess
import sys
import termios

import pytest

from games.engine import parse_action
from games.solver import warm_up
from tests.solver.helpers import opening, wins

COMMAND = [sys.executable, "-m", "spider_site", "solve"]
DEAL = {"suits": 2, "seed": "42"}


@pytest.fixture(autouse=True)
def _no_database(monkeypatch):
    warm_up()  # so that each process finds the cache
    monkeypatch.setenv("DATABASE_URL", "none")
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)


def run(records, *options, stderr=subprocess.PIPE):
    done = subprocess.run(
        [*COMMAND, "-", *options],
        input=json.dumps(records),
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
    )
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()], done.stderr


def test_one_line_for_each_record():
    status, [line], errors = run([DEAL], "--seconds", "0")
    assert (status, errors, line["solved"]) == (0, "", True)
    assert wins(opening("42", 2), map(parse_action, line["actions"].split()))

    stuck = {"suits": 4, "seed": "1", "actions": "deal deal deal deal deal"}
    records = [DEAL | {"actions": line["actions"]}, stuck, DEAL | {"actions": "undo"}]
    status, [won, lost, refused], _ = run(records, "--seconds", "0.2")
    assert won == {"solved": True, "actions": ""}
    assert lost == {"solved": False, "actions": ""}
    assert (status, refused["code"]) == (1, "nothing_to_undo")


@pytest.mark.parametrize("seconds", ["-1", "soon", "nan", "1e9"])
def test_bad_seconds(seconds):
    status, lines, errors = run([DEAL], f"--seconds={seconds}")
    assert (status, lines) == (2, [])
    assert f"'{seconds}' is not a number of seconds from 0 to 86400" in errors


def test_a_terminal_gets_a_progress_bar():
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    status, [line], _ = run([DEAL], "--seconds", "0.4", stderr=terminal)
    shown = os.read(screen, 65536).decode()
    os.close(screen)
    os.close(terminal)
    assert (status, line["solved"]) == (0, True)
    assert "of 0.4 s, won in" in shown


def test_the_command_loads_without_numba():
    script = "import sys, spider_site.management.commands.solve; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
