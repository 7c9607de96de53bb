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


@pytest.mark.parametrize(("encoding", "shown"), [("utf-8", "clàssic"), ("ascii", r"cl\u00e0ssic")])
def test_a_bad_value_is_printed_as_typed_where_it_can_be(environment, encoding, shown):
    content = '{"suits": 2, "seed": 42, "rules": "clàssic"}' + GOOD.replace("deal", "DAEL")
    environment["PYTHONIOENCODING"] = encoding
    done = subprocess.run(
        [*COMMAND, "-"], input=content.encode(), capture_output=True, env=environment
    )
    assert f"not '{shown}'." in done.stdout.decode()
    assert "Action 1, 'DAEL'" in done.stdout.decode()


def test_a_field_under_another_name_is_refused_and_a_note_is_not(replay):
    misnamed = [
        ("moves", "deal deal", "actions"),
        ("Move List", ["3-7", "stock"], "actions"),
        ("history", [{"from": 1, "to": 2}], "actions"),
        ("actoins", "deal", "actions"),
        ("Züge", "DEAL dael undo", "actions"),
        ("rule", "bicycle", "rules"),
        ("variant", "spiderette", "rules"),
        ("Regeln", "Bicycle", "rules"),
    ]
    notes = [
        {"moves": 120, "history": [], "variant": "Classic", "event": "Deal 42", "type": "deal"},
        {"moves": "120", "note": "undo", "solution": "deal deal", "title": "Bicycle"},
        {"moves": "deal", "actions": "", "variant": "bicycle", "rules": "classic"},
    ]
    extras = [{key: value} for key, value, _ in misnamed] + notes
    content = json.dumps([{"suits": 2, "seed": 42} | extra for extra in extras])
    _, lines, _ = replay("-", content.encode())

    for (key, _, field), line in zip(misnamed, lines, strict=False):
        assert line.get("code") == "malformed_record", key
        assert f"'{key}'" in line["detail"]
        assert f"'{field}'" in line["detail"]
    assert [line.get("seq") for line in lines[len(misnamed) :]] == [0] * len(notes)
