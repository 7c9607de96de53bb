"""`spider replay` as a real process."""

import json
import os
import subprocess
import sys

import pytest

from tests.vectors import VECTORS

COMMAND = [sys.executable, "-m", "spider_site", "replay"]
GOOD = '{"suits": 1, "seed": "42", "actions": "deal"}\n'


@pytest.fixture
def environment(tmp_path):
    """With storage that would be noticed, or would fail, if the command used it."""
    variables = os.environ | {"SPIDER_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": "none"}
    variables.pop("DJANGO_SETTINGS_MODULE", None)
    yield variables
    assert not (tmp_path / "data").exists()


@pytest.fixture
def replay(environment):
    def run(file, stdin=b""):
        done = subprocess.run([*COMMAND, file], input=stdin, capture_output=True, env=environment)
        lines = [json.loads(line) for line in done.stdout.splitlines()]
        return done.returncode, lines, done.stderr.decode()

    return run


def test_every_vector(replay, tmp_path):
    file = tmp_path / "records.jsonl"
    file.write_text("\n".join(json.dumps(vector["record"]) for vector in VECTORS))
    status, lines, errors = replay(file)
    assert (status, errors) == (1, "")
    for vector, line in zip(VECTORS, lines, strict=True):
        expected = dict(vector["expect"])
        if "code" in expected:
            assert line.pop("detail")
        else:
            assert sorted(line.pop("legal")) == sorted(expected.pop("legal"))
        assert line == expected, vector["name"]


def test_standard_input_as_powershell_writes_it(replay):
    status, [line], errors = replay("-", GOOD.replace("\n", "\r\n").encode("utf-16"))
    assert (status, line["stock"], errors) == (0, 40, "")


def test_bad_records_get_their_own_lines(replay):
    content = '{"suits": 3}\n' + GOOD.replace("deal", "deal dael undo") + GOOD
    status, [bad_record, bad_action, good], _ = replay("-", content.encode())
    assert status == 1
    assert bad_record == {
        "code": "malformed_record",
        "detail": "'suits' must be 1, 2 or 4, not 3.",
        "seq": None,
    }
    assert (bad_action["code"], bad_action["seq"]) == ("malformed_action", 1)
    assert bad_action["detail"].startswith("Action 2, 'dael': ")
    assert good["seq"] == 1


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent", "No such file"), ("", "Is a directory"), ("notes.txt", "a record is JSON")],
)
def test_a_file_that_cannot_be_read(replay, tmp_path, name, cause):
    (tmp_path / "notes.txt").write_text("not a record")
    status, lines, errors = replay(tmp_path / name)
    assert (status, lines) == (2, [])
    [message] = errors.splitlines()
    assert str(tmp_path / name) in message
    assert cause in message


def test_a_reader_that_leaves_early_causes_no_traceback(environment):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "-"], env=environment, **pipes) as process:
        process.stdout.close()
        process.stdin.write(GOOD.encode())
        process.stdin.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141
