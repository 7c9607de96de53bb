import os
import re
import signal
import socket
import sqlite3
from contextlib import closing

import pytest

from tests.site.running import children, eventually, is_running, serving, spider
from tests.support import PASSWORD


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


def test_a_site_serves_its_pages_and_stops_everything_on_ctrl_c(data_dir):
    with serving(data_dir) as site:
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
    assert re.search(r'from "\./\w+\.[0-9a-f]{12}\.js"', script.text)
    assert (missing.status_code, "DEBUG" in missing.text) == (404, False)
    assert str(site.http.base_url) in output
    assert "/accounts/first-admin/" in output
    assert "Traceback" not in output
    assert (data_dir / "secret-key").stat().st_mode & 0o077 == 0
    assert not any(map(is_running, workers))


def test_a_killed_site_keeps_its_moves_and_settles_what_fell_due(data_dir):
    with serving(data_dir) as site:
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

    with closing(sqlite3.connect(data_dir / "spider.sqlite3")) as database, database:
        database.execute(
            "UPDATE challenges_challenge SET date = '2001-01-01', opens_at = '2001-01-01 00:00:00',"
            " closes_at = '2001-01-02 00:00:00', settles_at = '2001-01-02 02:00:00'"
        )

    with serving(data_dir) as site:
        eventually(lambda: site.http.get(path).status_code == 200)
        settled = site.http.get(path).json()
        today = site.http.get("/api/v1/daily/").json()["challenges"][0]

    assert (settled["status"], settled["columns"]) == ("expired", game["columns"])
    assert re.fullmatch("[0-9a-f]{64}", settled["seed"])
    assert today["commitment"] != daily["commitment"]


def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = spider(tmp_path, "serve", "--port", str(port))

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
    result = spider(tmp_path, "check", **{name: value})

    assert result.returncode == 1
    assert result.stderr.startswith(f"spider: {name}")
    assert "hunter2" not in result.stderr
