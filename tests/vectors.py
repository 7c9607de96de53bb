"""The rule vectors: a record in, a position or a refusal out."""

import json
from pathlib import Path

VECTORS_FILE = Path(__file__).parent / "data" / "rules.jsonl"
VECTORS = [json.loads(line) for line in VECTORS_FILE.read_text().splitlines()]


def record(name):
    return next(vector["record"] for vector in VECTORS if vector["name"] == name)


WIN_SEED = record("a whole win, 1 suits")["seed"]
WIN_LINE = record("a whole win, 1 suits")["actions"].split()
