import json
import secrets
import shutil
from types import SimpleNamespace

import psycopg
import pytest

from tests.operations.processes.sites import Site, need
from tests.services import postgres, postgres_programs

FILL = """
from django.core.management import call_command
call_command("migrate", verbosity=0)
from tests.operations.club import fill, print_rows
fill()
print_rows()
"""


@pytest.fixture(scope="session")
def club(tmp_path_factory):
    """A filled SQLite site, for copying, with its rows and ada's token."""
    site = Site(tmp_path_factory.mktemp("club"))
    token, rows = map(json.loads, site.python(FILL).splitlines())
    return SimpleNamespace(folder=site.folder, rows=rows, token=token)


@pytest.fixture
def on_sqlite(club, tmp_path):
    return Site(shutil.copytree(club.folder, tmp_path / "data"))


@pytest.fixture(scope="session")
def new_database():
    """Makes an empty PostgreSQL database and returns its URL."""
    need(postgres_programs(), "PostgreSQL")
    with postgres() as url:

        def make():
            name = f"site_{secrets.token_hex(4)}"
            with psycopg.connect(url, autocommit=True) as server:
                server.execute(f"CREATE DATABASE {name}")
            return f"{url.rpartition('/')[0]}/{name}"

        yield make
