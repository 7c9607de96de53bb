"""No migration runs without a backup, and no release runs a newer one's data."""

import json
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import psycopg
import pytest

from scripts.programs import find
from tests.harness.site import Site
from tests.harness.skipping import need
from tests.releases.kept import RELEASES
from tests.services import pgbouncer

RELEASE = RELEASES[-1]
SERVE = ("serve", "--no-worker", "--port=0")
MIGRATIONS = "SELECT count(*) FROM django_migrations"
IN_THE_WAY = "CREATE TABLE spider_site_heartbeat (id integer)"


def backups_of(site):
    return sorted((site.folder / "backups").glob("*"))


@pytest.fixture
def old(tmp_path):
    RELEASE.install("sqlite", tmp_path)
    return Site(tmp_path)


@pytest.mark.parametrize("command", [SERVE, ("migrate",)], ids=lambda command: command[0])
def test_if_the_backup_fails_nothing_is_migrated(old, command):
    before = old.query(MIGRATIONS)
    (old.folder / "backups").write_text("in the way")

    refusal = old.refusal(*command)

    assert "nothing was migrated" in refusal
    assert str(old.folder / "backups") in refusal
    assert old.query(MIGRATIONS) == before


@pytest.mark.slow
def test_a_migration_that_fails_at_each_start_keeps_the_first_backup_and_the_latest(old):
    old.query(IN_THE_WAY)

    for _ in range(3):
        assert "already exists" in old.refusal("migrate")

    first, latest = backups_of(old)
    assert (first.name[:14], latest.name[:13]) == ("before-upgrade", "half-upgraded")
    with ZipFile(first) as backup:
        applied = json.loads(backup.read("manifest.json"))["migrations"]
    assert "session_digests" not in str(applied)
    assert first.stat().st_mode & 0o077 == 0


def test_an_operator_with_backups_of_their_own_gets_none(old):
    old.environment["SPIDER_BACKUPS"] = "0"

    assert "Applying" in old.spider("migrate", "spider_site")
    assert backups_of(old) == []


def test_an_empty_database_needs_none_and_nor_does_one_that_is_up_to_date(on_sqlite):
    on_sqlite.spider("migrate")

    assert backups_of(on_sqlite) == []


@pytest.mark.parametrize("command", [SERVE, ("worker",), ("migrate",)], ids=lambda each: each[0])
def test_a_newer_releases_data_is_refused(on_sqlite, command):
    on_sqlite.query("INSERT INTO django_migrations VALUES (999, 'play', '9999_new', '2030-01-01')")

    assert "A newer release" in on_sqlite.refusal(*command)


@pytest.mark.slow
def test_a_site_whose_restore_was_cut_short_does_not_start_or_move(tmp_path, new_database):
    """Here the restore fails as it migrates, with the backup's spares and log-ins in place."""
    site, damaged = Site(tmp_path / "data"), tmp_path / "damaged.zip"
    with ZipFile(RELEASE.folder / "sqlite.zip") as kept, ZipFile(damaged, "w") as copy:
        kept.extractall(tmp_path)
        with closing(sqlite3.connect(tmp_path / "database.sqlite3")) as database:
            database.execute(IN_THE_WAY)
        for name in kept.namelist():
            copy.write(tmp_path / name, name)
    site.refusal("restore", damaged)

    assert "did not finish" in site.refusal(*SERVE)
    site.environment["DATABASE_URL"] = new_database()
    assert "did not finish" in site.refusal("move_to_postgres")


@pytest.mark.slow
def test_behind_pgbouncer_it_says_what_to_set_and_then_backs_up(new_database, tmp_path):
    need(find("pgbouncer"), "PgBouncer")
    direct = new_database()
    RELEASE.install("postgresql", tmp_path, DATABASE_URL=direct)
    with pgbouncer(direct) as pooled, psycopg.connect(direct, autocommit=True) as database:
        site = Site(tmp_path, DATABASE_URL=f"{pooled}?prepare_threshold=off")
        before = database.execute(MIGRATIONS).fetchone()

        refusal = site.refusal(*SERVE)
        assert database.execute(MIGRATIONS).fetchone() == before
        site.environment["SPIDER_DIRECT_DATABASE_URL"] = direct
        site.spider("migrate", "spider_site")

        assert database.execute(MIGRATIONS).fetchone() > before
    assert ("PgBouncer" in refusal, "SPIDER_DIRECT_DATABASE_URL" in refusal) == (True, True)
    [backup] = backups_of(site)
    with ZipFile(backup) as archive:
        assert RELEASE.notes["games"]["ada sunday 1"].encode() in archive.read("database.sql")
