from collections import Counter
from functools import partial
from unittest.mock import Mock

import httpx
import jsonschema
from django.core.management import call_command

from games.api.examples import _examples
from games.api.schema_view import build_schema
from games.challenges.actions.boards import settle_due
from tests.support import at_once, enter, fetch, resign, send


def test_the_schema_is_valid_and_complete(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yml")

    assert "/api/v1/games/{game_id}/moves/" in (tmp_path / "schema.yml").read_text()


def as_json_schema(node):
    """OpenAPI 3.0 spells "or null" its own way. Undocumented fields are refused as well."""
    if isinstance(node, list):
        return [as_json_schema(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: as_json_schema(value) for key, value in node.items()}
    if "properties" in node:
        node["additionalProperties"] = False
    return {"anyOf": [node, {"type": "null"}]} if node.pop("nullable", False) else node


def test_real_answers_fit_the_schema(ada, daily, clock):
    schema = as_json_schema(ada.get("/api/v1/schema/").json())
    game = enter(ada, daily)
    answers = [
        ("Game", send(ada, game, "deal").json()),
        ("Error", send(ada, game, "undo").json()),
        ("Error", send(ada, {**game, "seq": "x"}, "undo").json()),
        ("Game", resign(ada, game)),
        ("MoveList", fetch(ada, game, "moves/").json()),
        ("Day", ada.get("/api/v1/daily/").json()),
        ("Leaderboard", ada.get(f"/api/v1/challenges/{daily.public_id}/leaderboard/").json()),
    ]
    clock.move_to(daily.settles_at)
    settle_due()
    answers.append(("Record", fetch(ada, game, "record/").json()))

    for name, answer in answers:
        jsonschema.validate(answer, {**schema, "$ref": f"#/components/schemas/{name}"})


def test_the_examples_fit_the_schema(guest):
    schema = guest.get("/api/v1/schema/").json()
    strict = as_json_schema(schema)
    examples = examples_in(schema)

    assert {"Game", "Frame", "Record", "Error"} <= examples.keys()
    for name, example in examples.items():
        jsonschema.validate(example, {**strict, "$ref": f"#/components/schemas/{name}"})


def test_the_example_requests_get_the_example_answers(ada):
    examples = examples_in(ada.get("/api/v1/schema/").json())

    game = ada.post("/api/v1/games/", examples["NewGameRequest"]).json()
    game = ada.post(f"/api/v1/games/{game['id']}/moves/", examples["NewMoveRequest"]).json()

    own = {name: game[name] for name in ("id", "seconds", "started_at")}
    assert game == examples["Game"] | own
    assert fetch(ada, game, "record/").json() == examples["Record"]
    assert ada.post("/api/v1/records/", examples["RecordRequest"]).status_code == 201


def examples_in(schema):
    objects = schema["components"]["schemas"]
    return {name: node["example"] for name, node in objects.items() if "example" in node}


def test_notes_on_the_code_stay_out_of_the_schema(guest):
    schema = guest.get("/api/v1/schema/").json()
    operations = [operation for path in schema["paths"].values() for operation in path.values()]
    # One handler may have two addresses.
    handlers = {(each["summary"], each.get("description")) for each in operations}
    descriptions = Counter(description for _, description in handlers if description)

    assert set(descriptions.values()) == {1}
    assert [
        node for node in schema["components"]["schemas"].values() if "description" in node
    ] == []


def test_the_schema_is_built_once_even_if_many_ask_first(site, monkeypatch):
    builds = Mock(wraps=_examples)
    monkeypatch.setattr("games.api.examples._examples", builds)
    build_schema.cache_clear()

    get = partial(httpx.get, trust_env=False, timeout=60)
    answers = at_once(get, [f"{site}/api/v1/schema/"] * 4)

    assert [answer.status_code for answer in answers] == [200] * 4
    assert builds.call_count == 1
