"""`move_to_postgres`, and `backup`, `restore` and `verify` on PostgreSQL."""

import os
import shutil
import sqlite3
from contextlib import closing
from urllib.parse import urlencode
from zipfile import ZipFile

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from tests.harness.site import Site
from tests.operations.club import rows_of
from tests.operations.processes.under_load import check_backup_during_play

pytestmark = pytest.mark.slow


@pytest.fixture
def new_site(new_database, tmp_path):
    """On an empty database, addressed in the URL's options as a socket would be."""

    def make(folder):
        options = conninfo_to_dict(new_database())
        url = f"postgres:///{options.pop('dbname')}?{urlencode(options)}"
        # A program that missed the options finds no server here, and so cannot reach a real one.
        return Site(folder, DATABASE_URL=url, PGHOST=str(tmp_path))

    return make


@pytest.fixture
def site(on_sqlite, new_site):
    """A SQLite site whose DATABASE_URL now names an empty database."""
    return new_site(on_sqlite.folder)


def sqlite_of(site):
    return closing(sqlite3.connect(site.folder / "spider.sqlite3", isolation_level=None))


def connect(site):
    return psycopg.connect(site.environment["DATABASE_URL"])


def query(site, sql):
    with connect(site) as database:
        return database.execute(sql).fetchall()


def test_a_move_is_exact_or_does_not_happen(site, club):
    with sqlite_of(site) as source:
        source.execute("UPDATE play_storedmove SET input = 'longer than its column' WHERE id = 1")
        assert "Stop the site" in site.refusal("move_to_postgres")
    assert "Nothing was moved. PostgreSQL refused play_storedmove" in site.refusal(
        "move_to_postgres"
    )
    assert query(site, "SELECT count(*) FROM accounts_user") == [(0,)]
    with sqlite_of(site) as source:
        source.execute("UPDATE play_storedmove SET input = '' WHERE id = 1")

    site.spider("move_to_postgres")

    assert "has data" in site.refusal("move_to_postgres")
    assert rows_of(site) == club.rows
    assert len(club.rows["fairplay.Verdict"]) == 3
    # The sixth user deleted their account, and nobody else may get their id.
    assert query(site, "SELECT max(id) FROM accounts_user") == [(5,)]
    assert query(site, "SELECT nextval('accounts_user_id_seq')") == [(7,)]


def test_a_moved_site_is_backed_up_during_play_and_restored(site, club, new_site, tmp_path):
    backup, broken = tmp_path / "backup.zip", tmp_path / "broken.zip"
    restored = new_site(tmp_path / "restored")
    site.spider("move_to_postgres")

    check_backup_during_play(site, restored, club, backup)

    with connect(restored) as database:
        database.execute("CREATE TABLE of_a_later_release AS SELECT 1")
    with ZipFile(backup) as sound, ZipFile(broken, "w") as copy:
        for name in sound.namelist():
            copy.writestr(name, sound.read(name) + b"SELECT 1 / 0;" * name.endswith(".sql"))
    assert "add --overwrite" in restored.refusal("restore", backup)
    assert "nothing has changed" in restored.refusal("restore", broken, "--overwrite")
    assert query(restored, "SELECT * FROM of_a_later_release") == [(1,)]
    [(moves,)] = query(restored, "SELECT count(*) FROM play_storedmove")

    restored.spider("restore", backup, "--overwrite")

    assert query(restored, "SELECT to_regclass('of_a_later_release')") == [(None,)]
    assert query(restored, "SELECT count(*) FROM play_storedmove") == [(moves - 1,)]


def test_a_pg_dump_newer_than_the_server_is_refused(new_site, tmp_path):
    site = new_site(tmp_path / "data")
    with connect(site) as database:
        version = database.info.server_version // 10_000
        database.execute(
            "CREATE TABLE django_migrations AS"
            " SELECT 1 id, 'play'::text app, '0001_initial'::text name, now() applied"
        )
    # A machine seldom has two versions, so this one only claims to be newer.
    (tmp_path / "pg_dump").write_text(
        f'#!/bin/sh\n[ "$1" = --version ] || exec {shutil.which("pg_dump")} "$@"\n'
        f'echo "pg_dump (PostgreSQL) {version + 2}.1 (Debian {version + 2}.1-1)"\n'
    )
    (tmp_path / "pg_dump").chmod(0o700)
    site.environment["PATH"] = f"{tmp_path}:{os.environ['PATH']}"

    assert f"postgresql-client-{version}" in site.refusal("backup", tmp_path / "backup.zip")
    assert not (tmp_path / "backup.zip").exists()
