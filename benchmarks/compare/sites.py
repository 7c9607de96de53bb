"""A site for each of the two versions. Each has a PostgreSQL and a Redis of its own."""

import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.harness.processes import ROOT
from tests.harness.site import REAL_SETTINGS, Site
from tests.harness.stocked import BEHIND_A_PROXY, own_servers

Rows = Iterator[tuple[str, ...]]


@contextmanager
def both_sites(commit: str) -> Iterator[list[Site]]:
    """The earlier one comes first."""
    with TemporaryDirectory(prefix="spider-compare-") as scratch:
        earlier = Path(scratch, "code")
        earlier.mkdir()
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=earlier, check=True)
        with _site(earlier, Path(scratch, "old")) as old, _site(ROOT, Path(scratch, "new")) as new:
            yield [old, new]


@contextmanager
def _site(code: Path, folder: Path) -> Iterator[Site]:
    with own_servers() as (*_, urls):
        site = Site(folder, None, REAL_SETTINGS, PYTHONPATH=str(code), **urls, **BEHIND_A_PROXY)
        site.root = code
        with closing(site):
            site.spider("migrate")
            site.shell("from tests.stock import stock; stock()")
            assert site.shell("import games; print(games.__file__)").startswith(f"{code}/games")
            yield site
