"""Runs the table's Node tests against positions from the real engine."""

import json
import os
import subprocess
from pathlib import Path

from games.engine import GameState, Rules, SpiderError, parse_action, position
from games.engine.records import read_record
from tests.vectors import VECTORS


def trace(vector):
    """A vector, with what its player sees around each accepted action, and any refusal."""
    record = vector["record"]
    state = GameState.start(Rules(record["rules"]), read_record({**record, "actions": ""}).cards)
    actions = record.get("actions", "").split()
    positions, detail = [position(state)], None
    for action in actions:
        try:
            state = state.apply(parse_action(action))
        except SpiderError as error:
            detail = error.detail
            break
        positions.append(position(state))
    return {**vector, "actions": actions, "positions": positions, "detail": detail}


def test_the_tables_modules(node, tmp_path):
    traces = tmp_path / "traces.json"
    traces.write_text(json.dumps([trace(vector) for vector in VECTORS]))
    result = subprocess.run(
        [node, "--test", *sorted(Path(__file__).parent.glob("*.test.js"))],
        env={**os.environ, "TRACES": str(traces)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0, result.stdout + result.stderr
