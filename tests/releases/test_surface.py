"""Nothing that a release offered has gone, and nothing more is demanded of its callers."""

import json
from datetime import UTC, datetime

import pytest

from tests.releases import facts
from tests.releases.kept import RELEASES
from tests.releases.sites import Site

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


@pytest.fixture(scope="module")
def empty_site(tmp_path_factory):
    return Site(tmp_path_factory.mktemp("empty"), datetime.now(UTC))


@pytest.fixture(scope="module")
def surface(empty_site):
    return empty_site.python("surface.py").splitlines()


@pytest.mark.parametrize(
    "part", ["routes", "codes", "commands", "settings", "python", "migrations"]
)
def test_the_surface_is_kept(release, surface, part):
    released = [fact for fact in release.lines("surface.txt") if fact.startswith(part)]

    assert released
    assert not (broken := facts.broken(released, surface)), "\n".join(broken)


def test_the_schema_is_kept(release, client):
    released = list(facts.of_schema(release.read("openapi.json")))
    today = list(facts.of_schema(json.loads(client.get("/api/v1/schema/").content)))

    assert not (broken := facts.broken(released, today)), "\n".join(broken)


def test_a_record_replays_as_it_did(release, empty_site):
    today = json.loads(empty_site.spider("replay", release.folder / "record.json"))

    assert today.items() >= release.read("replayed.json").items()
