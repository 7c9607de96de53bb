"""What a command says when it cannot use its storage."""

import os

import pytest

from tests.harness.site import Site
from tests.services import HOST, free_port

# Root could write there all the same.
AS_ANY_USER = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()
SERVE = ("serve", "--no-worker", "--port=0")


@pytest.mark.parametrize(
    ("name", "command"),
    [
        (".", SERVE),
        (".", ("worker", "--only=chores")),
        (".", ("invite",)),
        ("spider.sqlite3", SERVE),
        ("start.lock", SERVE),
    ],
)
def test_what_has_become_read_only_is_named(on_sqlite, name, command):
    (on_sqlite.folder / "start.lock").touch()
    (on_sqlite.folder / name).chmod(0o500)
    on_sqlite.prefix = AS_ANY_USER

    assert str(on_sqlite.folder / name) in on_sqlite.refusal(*command)


def test_a_database_that_is_away_is_named(tmp_path):
    site = Site(tmp_path, DATABASE_URL=f"postgres://ada:hunter2@{HOST}:{free_port()}/spider")
    refusal = site.refusal("invite")

    assert ("DATABASE_URL" in refusal, "hunter2" in refusal) == (True, False)
