import os
import re
import signal
import socket

import pytest

from tests.harness.processes import children, eventually, is_running
from tests.harness.site import REAL_SETTINGS, Site
from tests.support import PASSWORD


@pytest.mark.slow
def test_a_site_serves_its_pages_and_stops_everything_on_ctrl_c(tmp_path):
    with Site(tmp_path, settings=REAL_SETTINGS).serving(worker=True) as site:
        home = site.http.get("/")
        stylesheet = site.http.get(re.search(r'href="(/static/[^"]+\.css)"', home.text)[1])
        script = site.http.get(re.search(r'src="(/static/[^"]+/page\.\w+\.js)"', home.text)[1])
        missing = site.http.get("/nowhere/")
        workers = eventually(lambda: children(site.process.pid))
        site.process.send_signal(signal.SIGINT)
        assert site.process.wait(20) == 0

    output = site.log.read_text()
    assert "default-src 'self'" in home.headers["Content-Security-Policy"]
    assert "immutable" in stylesheet.headers["Cache-Control"]
    assert stylesheet.headers["Content-Encoding"] == "gzip"
    assert "keepDrafts" in script.text
    assert not re.search(r"\bimport\b", script.text)
    assert (missing.status_code, "DEBUG" in missing.text) == (404, False)
    assert str(site.http.base_url) in output
    assert "/accounts/first-admin/" in output
    assert "Traceback" not in output
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0
    assert not any(map(is_running, workers))


def test_a_killed_site_keeps_its_moves_and_settles_what_fell_due(migrated_site, tmp_path):
    site = migrated_site(tmp_path)
    with site.serving(worker=True):
        account = {"username": "ada", "password": PASSWORD}
        token = site.http.post("/api/v1/auth/signup/", json=account).json()["token"]
        site.http.headers["Authorization"] = f"Token {token}"
        daily = site.http.get("/api/v1/daily/").json()["challenges"][0]
        game = site.http.post(f"/api/v1/challenges/{daily['id']}/play/").json()
        path = f"/api/v1/games/{game['id']}/"
        game = site.http.post(f"{path}moves/", json={"seq": 0, "action": "deal"}).json()

        workers = eventually(lambda: children(site.process.pid))
        for worker in workers:
            os.kill(worker, signal.SIGKILL)
        replacements = eventually(lambda: children(site.process.pid) - workers)
        site.process.kill()
        eventually(lambda: not any(map(is_running, replacements)))

    site.query(
        "UPDATE challenges_challenge SET date = '2001-01-01', opens_at = '2001-01-01 00:00:00',"
        " closes_at = '2001-01-02 00:00:00', settles_at = '2001-01-02 02:00:00'"
    )

    with site.serving(worker=True):
        eventually(lambda: site.http.get(path).status_code == 200)
        settled = site.http.get(path).json()
        today = site.http.get("/api/v1/daily/").json()["challenges"][0]

    assert (settled["status"], settled["columns"]) == ("expired", game["columns"])
    assert re.fullmatch("[0-9a-f]{64}", settled["seed"])
    assert today["commitment"] != daily["commitment"]


def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = Site(tmp_path).run("serve", "--port", port)

    assert result.returncode == 1
    assert f"Cannot listen on 127.0.0.1 port {port}" in result.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SPIDER_PUBLIC_URL", "spider.example.org"),
        ("SPIDER_PUBLIC_URL", "https://example.org/spider"),
        ("SPIDER_PUBLIC_URL", "https://example.org:port"),
        ("SPIDER_SIGNUP", "sometimes"),
        ("SPIDER_BACKUPS", "-1"),
        ("SPIDER_DATA_DIR", "/dev/null/data"),
        ("DATABASE_URL", "mysql://user:hunter2@127.0.0.1/spider"),
        ("REDIS_URL", "127.0.0.1:6379"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, name, value):
    result = Site(tmp_path, **{name: value}).run("check")

    assert result.returncode == 1
    assert result.stderr.startswith(f"spider: {name}")
    assert "hunter2" not in result.stderr
