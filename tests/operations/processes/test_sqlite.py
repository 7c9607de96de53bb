"""`backup`, `restore` and `verify` on SQLite."""

import json
from zipfile import ZipFile

import pytest

from tests.harness.site import Site
from tests.operations.club import rows_of
from tests.operations.processes.under_load import check_backup_during_play


@pytest.mark.slow
def test_a_backup_during_play_restores_to_a_site_that_goes_on(on_sqlite, club, tmp_path):
    check_backup_during_play(on_sqlite, Site(tmp_path / "restored"), club, tmp_path / "backup.zip")


def test_restore_changes_nothing_until_it_is_told_to_and_the_file_is_sound(
    on_sqlite, club, tmp_path
):
    content = on_sqlite.spider("backup", "-", text=False)
    middle = len(content) // 2
    flipped = content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]
    for name, data in {"sound": content, "cut": content[:middle], "flipped": flipped}.items():
        (tmp_path / name).write_bytes(data)
    for name, change in {
        "newer": {"migrations": [["play", "9999_future"]]},
        "other": {"database": "PostgreSQL"},
    }.items():
        with ZipFile(tmp_path / "sound") as sound, ZipFile(tmp_path / name, "w") as altered:
            manifest = json.loads(sound.read("manifest.json"))
            altered.writestr("manifest.json", json.dumps(manifest | change))
    (on_sqlite.folder / "secret-key").write_text("a later key")
    before = {path: path.read_bytes() for path in on_sqlite.folder.iterdir()}

    def refusal_of(name):
        return on_sqlite.refusal("restore", tmp_path / name, "--overwrite")

    assert "add --overwrite" in on_sqlite.refusal("restore", tmp_path / "sound")
    assert "damaged" in refusal_of("cut")
    assert "damaged" in refusal_of("flipped")
    assert "newer release" in refusal_of("newer")
    assert "Set DATABASE_URL" in refusal_of("other")
    assert {path: path.read_bytes() for path in on_sqlite.folder.iterdir()} == before

    (on_sqlite.folder / "spider.sqlite3").write_text("a ruined database" * 1000)
    on_sqlite.environment["SPIDER_SECRET_KEY"] = "yet another key"
    restored = on_sqlite.run("restore", "-", "--overwrite", input=content, text=False)

    assert b"SPIDER_SECRET_KEY is not the backup's key" in restored.stderr
    rows = rows_of(on_sqlite)
    for model in ("accounts.User", "play.StoredMove", "fairplay.Verdict", "standings.Standing"):
        assert rows[model] == club.rows[model] != []


def test_a_failed_backup_leaves_the_earlier_ones_alone(on_sqlite, tmp_path):
    earlier = tmp_path / "backups" / "spider-20010101-000000.zip"
    earlier.parent.mkdir()
    earlier.write_text("earlier")
    with (on_sqlite.folder / "spider.sqlite3").open("r+b") as database:
        database.seek(-4096, 2)
        database.write(b"\xff" * 4096)

    assert "already exists" in on_sqlite.refusal("backup", earlier)
    assert "damaged" in on_sqlite.refusal("backup", earlier.parent, "--keep", 1)
    assert "no site" in Site(tmp_path / "typo").refusal("backup", earlier.parent, "--keep", 1)
    assert {path: path.read_text() for path in earlier.parent.iterdir()} == {earlier: "earlier"}


def test_verify_exits_with_1_on_a_difference(on_sqlite):
    on_sqlite.query("UPDATE play_game SET score = 9999 WHERE id = 1")

    result = on_sqlite.run("verify")

    assert result.returncode == 1
    assert result.stdout.startswith("Game 1: score differs")
    assert "Differences: 1." in result.stdout
