"""`spider assess` as a real process."""

import json
import subprocess
import sys

import pytest

from tests.vectors import record

DEAL = {"suits": 2, "seed": "42"}


@pytest.fixture(autouse=True)
def _no_database(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "none")
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)


def run(file, records=(), *options):
    done = subprocess.run(
        [sys.executable, "-m", "spider_site", "assess", file, *options],
        input="\n".join(map(json.dumps, records)),
        capture_output=True,
        text=True,
    )
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()], done.stderr


def test_one_line_for_each_record():
    records = [record("a whole win, 2 suits"), DEAL, DEAL | {"actions": "deal deal undo deal"}]
    status, [solved, unplayed, dealt], errors = run("-", records)
    assert (status, errors) == (0, "")
    assert solved["foresight"] > 6
    assert unplayed == {"foresight": 0}
    assert 0 <= dealt["foresight"] < 1


def test_a_refused_record_does_not_stop_the_rest():
    status, [refused, accepted], _ = run("-", [DEAL | {"actions": "undo"}, DEAL])
    assert (status, refused["code"], accepted) == (1, "nothing_to_undo", {"foresight": 0})


def test_a_career_is_one_line_and_earlier_games_bank_no_credit():
    win = record("a whole win, 1 suits")
    status, [figures], errors = run("-", [DEAL, win, win], "--career")

    assert (status, errors, set(figures)) == (0, "", {"foresight", "form"})
    assert figures["foresight"] > 6
    # A solver's win is far luckier than a blind player's.
    assert 1 < figures["form"] < figures["foresight"]


def test_a_career_with_a_refused_record_has_no_figures():
    status, [refused], _ = run("-", [DEAL, DEAL | {"actions": "undo"}], "--career")
    assert (status, refused["code"]) == (1, "nothing_to_undo")
    assert run("-", [DEAL | {"suits": 3}], "--career")[0] == 1


def test_an_unreadable_file(tmp_path):
    status, lines, errors = run(str(tmp_path / "missing.json"))
    assert (status, lines) == (2, [])
    assert "Cannot read" in errors
