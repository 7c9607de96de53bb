import json
import shutil
from types import SimpleNamespace

import pytest

from tests.harness.site import Site

FILL = "from tests.operations.club import fill, print_rows; fill(); print_rows()"


@pytest.fixture(scope="session")
def club(made_once, migrated_site):
    """A filled SQLite site, for copying, with its rows and ada's token."""

    def fill(folder):
        (folder / "printed").write_text(migrated_site(folder / "data").shell(FILL))

    folder = made_once("club", fill)
    token, rows = map(json.loads, (folder / "printed").read_text().splitlines())
    return SimpleNamespace(folder=folder / "data", rows=rows, token=token)


@pytest.fixture
def on_sqlite(club, tmp_path):
    return Site(shutil.copytree(club.folder, tmp_path / "data"))
