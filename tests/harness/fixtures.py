"""The harness as fixtures. What is slow to make is made once for each worker, or for the run."""

import asyncio
import fcntl
import secrets
import shutil
from contextlib import ExitStack, closing

import psycopg
import pytest

from scripts.programs import postgres_programs
from tests.harness.chromium import chromium
from tests.harness.site import Site
from tests.harness.skipping import need
from tests.releases.kept import RELEASES
from tests.services import postgres


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """Returns the folder of this name, which the first worker to ask fills by `fill(folder)`."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent

    def get(name, fill):
        folder = shared / name
        with folder.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not folder.exists():
                fill(draft := tmp_path_factory.mktemp(name))
                draft.rename(folder)
        return folder

    return get


@pytest.fixture(scope="session")
def migrated_site(made_once):
    """Makes an empty SQLite site, by copying a database, since migrating one takes seconds."""
    template = made_once("migrated", lambda folder: Site(folder).spider("migrate"))
    with ExitStack() as sites:

        def make(folder, **options):
            folder.mkdir(exist_ok=True)
            shutil.copy(template / "spider.sqlite3", folder)
            return sites.enter_context(closing(Site(folder, **options)))

        yield make


@pytest.fixture(scope="session")
def upgraded_site(made_once):
    """Makes the latest release's SQLite site, by copying one that has been migrated."""
    release = RELEASES[-1]
    done = made_once("upgraded", lambda folder: release.install("sqlite", folder).spider("migrate"))

    def make(folder, **options):
        site = release.install("sqlite", folder, **options)
        shutil.copy(done / "spider.sqlite3", folder)
        return site

    return make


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


@pytest.fixture(scope="session")
def _chromium():
    """Playwright leaves its event loop running in this thread. Only its own tests may see that."""
    with chromium() as browser:
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield browser, loop
        asyncio._set_running_loop(loop)


@pytest.fixture
def browser(_chromium, monkeypatch):
    """This worker's Chromium. The windows that a test opens are closed after it."""
    browser, loop = _chromium
    # Django takes a running loop for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    asyncio._set_running_loop(loop)
    try:
        yield browser
        for context in browser.contexts:
            context.close()
    finally:
        asyncio._set_running_loop(None)
