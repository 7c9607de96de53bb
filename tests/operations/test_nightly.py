"""The backup that a site makes by itself each night."""

import re
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.db.migrations.recorder import MigrationRecorder

from spider_site.background.nightly import back_up_if_due
from tests.support import start_practice

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def folder(settings, tmp_path, clock):
    settings.SPIDER_DATA_DIR = tmp_path
    return tmp_path / "backups"


def after(clock, folder, **length):
    """The folder's files, named as far as the hour."""
    clock.shift(timedelta(**length))
    back_up_if_due()
    return sorted(path.name[:19] for path in folder.glob("*"))


def test_one_is_made_after_three_each_night_in_the_sites_zone(folder, clock, settings, ada):
    settings.SPIDER_TIME_ZONE = "Asia/Tokyo"
    # It was off at three, and makes up for it.
    assert after(clock, folder) == ["nightly-20300615-12"]
    game = start_practice(ada)

    assert after(clock, folder, hours=5, minutes=58) == ["nightly-20300615-12"]
    assert after(clock, folder, minutes=2)[1:] == ["nightly-20300615-18"]
    assert len(after(clock, folder, hours=23)) == 2
    with ZipFile(max(folder.iterdir())) as backup:
        assert any(game["id"].encode() in backup.read(name) for name in backup.namelist())


def test_only_the_newest_nightly_ones_are_kept(folder, clock, settings):
    settings.SPIDER_BACKUPS = 2
    folder.mkdir()
    for name in ("before-upgrade-20200101-000000", "spider-20200101-000000", ".unfinished-x"):
        (folder / f"{name}.zip").touch()
    (folder.parent / "scratch").mkdir()  # as a power cut leaves it

    for _ in range(4):
        names = after(clock, folder, days=1)

    assert names == [
        "before-upgrade-2020",
        "nightly-20300618-12",
        "nightly-20300619-12",
        "spider-20200101-000",
    ]
    assert not (folder.parent / "scratch").exists()


def test_a_backup_named_by_a_wrong_clock_stops_no_later_one(folder, clock):
    folder.mkdir()
    (folder / "nightly-20990101-030000.zip").touch()

    assert after(clock, folder) == ["nightly-20300615-12", "nightly-20990101-03"]


def test_a_new_site_waits_for_its_first_night(folder, clock):
    made = MigrationRecorder.Migration.objects.latest("applied").applied
    clock.move_to(made + timedelta(milliseconds=1))

    assert after(clock, folder) == []
    assert len(after(clock, folder, days=1)) == 1


def test_the_admin_says_when_and_hands_none_out(folder, clock, client, make_user):
    client.force_login(make_user("root", is_staff=True, is_superuser=True))
    assert "No backup has been made yet." in client.get("/admin/").text

    back_up_if_due()
    page = client.get("/admin/").text

    assert "The last backup was made on 15 June 2030 at 12:00 UTC." in page
    assert not re.search(r'\.zip|href="[^"]*backup', page)
