"""A running site says which of its workers is not doing its work, and goes on serving."""

import pytest

from tests.harness.metrics import gauge, samples
from tests.harness.processes import eventually
from tests.harness.visitor import Visitor
from tests.releases.kept import RELEASES

pytestmark = pytest.mark.slow


def failing(site):
    answer = site.http.get("/healthz")
    assert answer.status_code == 200
    return answer.json().get("failing_workers", [])


def gauges(site):
    return {s.labels["worker"]: s.value for s in samples(site) if s.name == "spider_worker_up"}


def test_a_missing_worker_and_a_failing_backup_are_named_until_they_work(upgraded_site, tmp_path):
    release = RELEASES[-1]
    site = upgraded_site(tmp_path)
    with site.serving():
        admin = Visitor(site, **release.notes["visitors"]["olga"])
        eventually(lambda: failing(site) == ["chores", "searches"], seconds=30)
        assert gauges(site) == {"chores": 0, "searches": 0, "backups": 1}
        assert "The chores worker is not doing its work" in admin.request("GET", "/admin/").text

        site.work_until(lambda: failing(site) == ["searches"], "chores")
        assert "The chores worker" not in admin.request("GET", "/admin/").text

        site.wait(days=1)
        now = pytest.approx(site.now.timestamp(), abs=1)
        eventually(lambda: gauge(site, "spider_last_backup_timestamp_seconds") == now)
        assert len(list(tmp_path.glob("backups/nightly-*.zip"))) == 1

        (tmp_path / "backups").rename(tmp_path / "elsewhere")
        (tmp_path / "backups").write_text("in the way")
        eventually(lambda: "the chore back_up_if_due" in site.log.read_text())
        site.wait(minutes=1)

        assert "backups" in failing(site)
        assert "no nightly backup is made" in admin.request("GET", "/admin/").text
