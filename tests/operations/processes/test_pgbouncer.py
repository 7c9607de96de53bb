"""A site behind PgBouncer in transaction mode, where nothing may outlive a transaction."""

from contextlib import ExitStack

import psycopg
import pytest

from scripts.programs import find
from tests.harness.site import Site
from tests.harness.skipping import need
from tests.services import pgbouncer
from tests.support import PASSWORD, at_once

pytestmark = pytest.mark.slow

MIGRATE = "from spider_site.server.startup import migrate; migrate()"


@pytest.fixture(scope="module")
def pooled(new_database):
    need(find("pgbouncer"), "PgBouncer")
    with pgbouncer(new_database()) as url:
        with ExitStack() as stack:
            # Fills the pool.
            for _ in range(3):
                stack.enter_context(psycopg.connect(url)).execute("SELECT 1")
        yield url


@pytest.fixture(scope="module")
def site(pooled, tmp_path_factory):
    """Two machines start it at once, so only the database can make them take turns."""
    url = f"{pooled}?prepare_threshold=off"
    machines = [Site(tmp_path_factory.mktemp("machine"), DATABASE_URL=url) for _ in range(2)]
    at_once(lambda machine: machine.shell(MIGRATE), machines)
    return machines[0]


def test_a_site_starts_again_and_is_played(site):
    with site.serving():
        http = site.http
        account = {"username": "ada", "password": PASSWORD}
        token = http.post("/api/v1/auth/signup/", json=account).json()["token"]
        http.headers["Authorization"] = f"Token {token}"
        game = http.post("/api/v1/games/", json={"suits": 1}).json()
        for seq, action in enumerate(["deal", "undo"] * 3):
            move = {"seq": seq, "action": action}
            http.post(f"/api/v1/games/{game['id']}/moves/", json=move).raise_for_status()

        [exported] = http.get("/api/v1/me/export/").raise_for_status().json()["games"]

    assert exported["actions"] == "deal undo deal undo deal undo"


def test_a_backup_is_refused_before_it_can_spoil_the_pools_connections(site, pooled, tmp_path):
    assert "straight to PostgreSQL" in site.refusal("backup", tmp_path / "backup.zip")

    with psycopg.connect(pooled, autocommit=True) as database:
        for _ in range(3):
            assert database.execute("SELECT 1 FROM django_migrations").fetchone()
