import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import MalformedRecord, Record, UnreadableFile, read_record, read_records
from tests.engine.helpers import seeded

DATA = [
    {"suits": 1, "seed": seed, "tags": [{"a": "♥"}, {"b": 2}], "actions": "deal undo"}
    for seed in "abc"
]
RECORDS = [read_record(data) for data in DATA]
LINES = [json.dumps(data, ensure_ascii=False) for data in DATA]
LAYOUTS = {
    "lines": "\n".join(LINES) + "\n",
    "blank lines": "\n \n" + "\n\n".join(LINES),
    "lines with commas": ",\n".join(LINES),
    "comments": "# my games {3}\n" + " // a note\n".join(LINES),
    "pasted Markdown": "```json\n" + "\n".join(LINES) + "\n```\n",
    "joined files": "\ufeff".join(LINES),
    "array": json.dumps(DATA),
    "array with a last comma": "[\n" + "".join(f"  {line},\n" for line in LINES) + "]",
    "pretty array": json.dumps(DATA, indent=2),
    "pretty records": "\n".join(json.dumps(data, indent="\t") for data in DATA),
    "two arrays": json.dumps(DATA[:1]) + "\n" + json.dumps(DATA[1:]),
    "real line breaks in text": "\n".join(LINES).replace("deal undo", "deal\n\tundo"),
}


def read(text):
    return read_records(text.encode())


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_layouts(layout, newline):
    assert read(LAYOUTS[layout].replace("\n", newline)) == RECORDS


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_encodings(encoding, mark):
    assert read_records((mark + LAYOUTS["blank lines"]).encode(encoding)) == RECORDS


def test_a_stray_byte_matters_only_where_it_is_read():
    noted, spoiled = read_records(
        b'{"suits": 1, "seed": "a", "by": "Ren\xe9"} {"suits": 1, "seed": "a\xe9"}'
    )
    assert noted.seed == "a"
    assert "'seed'" in spoiled.detail


@pytest.mark.parametrize("layout", LAYOUTS)
def test_broken_json_costs_only_its_own_record(layout):
    first, broken, last = read(LAYOUTS[layout].replace('"seed": "b"', '"seed": b'))
    assert [first, last] == RECORDS[::2]
    assert "not valid JSON" in broken.detail


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LINES[1][:-8], "Line 2: this record is not valid JSON"),
        ('{"suits":', "Line 2: this record is not valid JSON"),
        ("2026 games", "Line 2: a record is JSON"),
        ("[1, 2]", "Line 2: a record is JSON"),
        ('{"a":' * 100_000, "nested too deeply"),
        ('{"suits": 1, "seed": ' + "9" * 5000 + "}", "'seed' must be"),
        ('{"suits": 1, "seed": "a", "seed": "b"}', "'seed' is given twice"),
    ],
    ids=["cut in text", "cut", "prose", "list", "deep", "huge number", "key twice"],
)
def test_a_bad_line_gets_one_error_in_its_place(line, cause):
    first, bad, last = read("\n".join([LINES[0], line, LINES[2]]))
    assert [first, last] == RECORDS[::2]
    assert cause in bad.detail


def test_an_array_item_that_is_no_object_is_refused():
    bad, good = read(json.dumps([None, DATA[0]]))
    assert (bad.detail, good) == ("A record is a JSON object, not null.", RECORDS[0])


def test_an_array_cut_between_records_is_noticed():
    *records, error = read(LAYOUTS["array"][:-1])
    assert records == RECORDS
    assert "cut short" in error.detail


def test_an_error_says_when_the_rest_of_the_file_was_lost():
    first, error = read(LAYOUTS["array"].replace('"seed": "b"', '"seed": {'))
    assert first == RECORDS[0]
    assert error.detail.endswith("Nothing after it was read.")


def test_an_array_item_that_is_not_json_costs_only_itself():
    first, bad, last = read(f"[{LINES[0]}, oops, {LINES[2]}]")
    assert [first, last] == RECORDS[::2]
    assert "not valid JSON" in bad.detail


def test_an_empty_array_holds_no_records():
    assert read("[]") == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"suits,seed\n1,42\n", "Line 1: a record is JSON"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "Line 1: a record is JSON"),
        (b"{'suits': 1}", "line 1, column 2"),
        (b"[" * 100_000, "nested too deeply"),
        (b"{}\n" + b"x\n" * 100_000, "1000 more are broken"),
    ],
    ids=["empty", "blank", "csv", "picture", "quotes", "deep", "mostly broken"],
)
def test_a_file_of_something_else_is_unreadable(content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read_records(content)


@seeded
@given(st.sampled_from(list(LAYOUTS.values())), st.integers(0, 300), st.binary(max_size=4))
def test_a_damaged_file_gives_records_and_errors_and_never_silence(layout, at, junk):
    content = layout.encode()
    try:
        results = read_records(content[:at] + junk + content[at + 2 :])
    except UnreadableFile:
        return
    assert results
    assert all(isinstance(result, Record | MalformedRecord) for result in results)
