"""The API's schema and `spider replay` offer all that each release did, and demand no more."""

import json
import re

import pytest
from django.core.management import call_command

from tests.releases import openapi
from tests.releases.corrections import NEW_DEMANDS
from tests.releases.kept import RELEASES

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def test_the_schema_is_kept(release, client):
    released = list(openapi.facts(release.read("openapi.json")))
    today = list(openapi.facts(json.loads(client.get("/api/v1/schema/").content)))

    broken = [fact for fact in openapi.broken(released, today) if not re.search(NEW_DEMANDS, fact)]

    assert not broken, "\n".join(broken)


def test_a_record_replays_as_it_did(release, capsys):
    call_command("replay", release.folder / "record.json")

    assert json.loads(capsys.readouterr().out).items() >= release.read("replayed.json").items()
