"""Runs the table's Node tests against positions from the real engine."""

import json
import os
import subprocess
from pathlib import Path

from rjsmin import jsmin

from games.engine import GameState, Rules, SpiderError, parse_action, position
from games.engine.records import read_record
from tests.vectors import VECTORS

STATIC = Path(__file__).parents[2] / "frontend" / "static"


def trace(vector):
    """A vector, with what its player sees around each accepted action, and any refusal."""
    record = vector["record"]
    pack = read_record({**record, "actions": ""}).cards
    state = GameState.start(Rules(record["rules"]), pack)
    actions = record.get("actions", "").split()
    positions, detail = [position(state)], None
    for action in actions:
        try:
            state = state.apply(parse_action(action))
        except SpiderError as error:
            detail = error.detail
            break
        positions.append(position(state))
    played = {"actions": actions, "positions": positions, "detail": detail}
    return {**vector, **played, "pack": list(map(str, pack))}


def test_the_tables_modules(node, tmp_path):
    traces = tmp_path / "traces.json"
    traces.write_text(json.dumps([trace(vector) for vector in VECTORS]))
    sources = {str(file): file.read_text() for file in STATIC.rglob("*.js")}
    scripts = tmp_path / "scripts.json"
    scripts.write_text(json.dumps({name: (text, jsmin(text)) for name, text in sources.items()}))
    result = subprocess.run(
        [node, "--test", *sorted(Path(__file__).parent.glob("*.test.js"))],
        env={**os.environ, "TRACES": str(traces), "SCRIPTS": str(scripts)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0, result.stdout + result.stderr
