"""The folder that is kept for each release."""

import json
import subprocess
from datetime import datetime
from itertools import product
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

import pytest

from tests.harness.metrics import METRICS_TOKEN
from tests.harness.site import Site

HERE = Path(__file__).parent
# What the kept sites ran with.
VARIABLES = {"SPIDER_SIGNUP": "invite", "SPIDER_METRICS_TOKEN": METRICS_TOKEN}


class Release(NamedTuple):
    folder: Path

    @property
    def name(self):
        return self.folder.name

    @property
    def notes(self):
        """What the site's people know: their passwords, tokens and games."""
        return self.read("notes.json")

    @property
    def exchanges(self):
        return [json.loads(line) for line in self.lines("answers.jsonl")]

    def read(self, name):
        return json.loads((self.folder / name).read_text())

    def lines(self, name):
        return (self.folder / name).read_text().splitlines()

    def install(self, database, folder, **variables):
        """The site as the release left it, for today's code to upgrade."""
        site = self._site(folder, **variables)
        with ZipFile(self.folder / f"{database}.zip") as backup:
            backup.extractall(folder)
        if database == "sqlite":
            (folder / "database.sqlite3").rename(folder / "spider.sqlite3")
        else:
            load = ["psql", "--set=ON_ERROR_STOP=1", "--file=database.sql"]
            url = variables["DATABASE_URL"]
            subprocess.run([*load, url], cwd=folder, check=True, capture_output=True)
        # After 0.2.0, a backup leaves them out.
        if (sessions := self.folder / "sessions.json").exists():
            site.spider("loaddata", sessions)
        return site

    def restore(self, database, folder, **variables):
        site = self._site(folder, **variables)
        site.spider("restore", self.folder / f"{database}.zip")
        return site

    def _site(self, folder, **variables):
        return Site(folder, datetime.fromisoformat(self.notes["now"]), **VARIABLES, **variables)


RELEASES = [Release(folder) for folder in sorted(HERE.glob("[0-9]*"))]


def on_each_database(*quick):
    """Each release on each. Those not in `quick` are slow. Release -1 is the latest."""
    pairs = product(enumerate(RELEASES, -len(RELEASES)), ("sqlite", "postgresql"))
    return [
        pytest.param(
            (release, database),
            id=f"{release.name}-{database}",
            marks=[] if (row, database) in quick else [pytest.mark.slow],
        )
        for (row, release), database in pairs
    ]
