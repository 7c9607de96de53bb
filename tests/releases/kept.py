"""The folder that is kept for each release."""

import json
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tests.releases.sites import HERE, Site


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

    def restore(self, database, folder, **variables):
        site = Site(folder, datetime.fromisoformat(self.notes["now"]), **variables)
        site.spider("restore", self.folder / f"{database}.zip")
        return site


RELEASES = [Release(folder) for folder in sorted(HERE.glob("[0-9]*"))]
