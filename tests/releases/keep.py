"""`scripts/keep-release VERSION` makes the folder that holds later code to this release."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.harness.chromium import chromium
from tests.harness.metrics import metric_names
from tests.harness.site import REAL_SETTINGS, Site
from tests.harness.visitor import Visitor
from tests.releases.kept import HERE, VARIABLES, Release
from tests.releases.questions import interview
from tests.releases.story import START, Story
from tests.services import postgres

# A dump restores on the version that made it and on newer ones.
OLDEST_POSTGRESQL = 15


def keep(folder, scratch):
    def write(name, data, indent=None):
        (folder / name).write_text(json.dumps(data, ensure_ascii=False, indent=indent) + "\n")

    print("Playing four days on a new site", flush=True)
    site = Site(scratch / "site", START, REAL_SETTINGS, **VARIABLES, SPIDER_RATE_LIMITS="off")
    with site.serving(), chromium() as browser:
        story = Story(site, browser)
        story.tell()
        write("notes.json", story.notes | {"metrics": metric_names(site)}, indent=2)

    print("Backing it up from SQLite and from PostgreSQL", flush=True)
    site.spider("backup", folder / "sqlite.zip")
    site.spider("dumpdata", "sessions", "--output", folder / "sessions.json")
    with postgres() as url:
        moved = Site(site.folder, site.now, REAL_SETTINGS, DATABASE_URL=url)
        moved.spider("move_to_postgres")
        moved.spider("backup", folder / "postgresql.zip")

    print("Noting what it answers", flush=True)
    restored = Release(folder).install("sqlite", scratch / "restored", settings=REAL_SETTINGS)
    with restored.serving():
        with (folder / "answers.jsonl").open("w") as file:
            for exchange in interview(restored, story.notes):
                print(json.dumps(exchange, ensure_ascii=False, separators=(",", ":")), file=file)
        stranger = Visitor(restored)
        write("openapi.json", stranger.get("schema/"))
        write("record.json", stranger.get(f"games/{story.games['bob sunday 1']}/record/"))
    write("replayed.json", json.loads(site.spider("replay", folder / "record.json")))


def main(arguments):
    if len(arguments) != 1 or not re.fullmatch(r"\d[\w.]*", arguments[0]):
        return "usage: scripts/keep-release VERSION"
    target = HERE / arguments[0]
    if target.exists():
        return f"{target} exists, and a kept release never changes."
    if f") {OLDEST_POSTGRESQL}." not in subprocess.check_output(["pg_dump", "-V"], text=True):
        return (
            f"Put PostgreSQL {OLDEST_POSTGRESQL} first on PATH: it cannot read a newer one's dump."
        )
    with tempfile.TemporaryDirectory(prefix="spider-release-") as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        keep(draft, Path(scratch))
        shutil.copytree(draft, target, copy_function=shutil.copyfile)
    print(f"Wrote {target}. Commit it.")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
