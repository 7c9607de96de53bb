import pytest

from games.engine import SpiderError, parse_action, position, read_record
from tests.vectors import VECTORS


def outcome(data):
    record = read_record(data)
    state = record.start()
    for text in record.actions:
        try:
            state = state.apply(parse_action(text))
        except SpiderError as error:
            return {"code": error.code, "seq": state.seq}
    return {**position(state), "legal": sorted(map(str, state.legal_actions()))}


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["name"])
def test_vector(vector):
    expected = dict(vector["expect"])
    if "legal" in expected:
        expected["legal"] = sorted(expected["legal"])
    assert outcome(vector["record"]) == expected
