import jsonschema
from django.core.management import call_command

from games.challenges.actions.results import settle_due
from tests.support import enter, fetch, resign, send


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
        ("MovePage", fetch(ada, game, "moves/").json()),
        ("Day", ada.get("/api/v1/daily/").json()),
        ("Leaderboard", ada.get(f"/api/v1/challenges/{daily.public_id}/leaderboard/").json()),
    ]
    clock.move_to(daily.settles_at)
    settle_due()
    answers.append(("Record", fetch(ada, game, "record/").json()))

    for name, answer in answers:
        jsonschema.validate(answer, {**schema, "$ref": f"#/components/schemas/{name}"})
