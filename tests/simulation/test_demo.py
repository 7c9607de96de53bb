import os
import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from django.core.management import CommandError, call_command

from games.simulation.cheats import Cheat
from tests.browser.front_page import PHONE, assert_short_for_a_member, assert_short_for_a_visitor
from tests.browser.pages.helpers import log_in
from tests.support import csrf_cookie

DEMO = [sys.executable, "-m", "spider_site", "demo", "--port"]


@pytest.fixture
def environment(tmp_path):
    """An operator's, which a real site would refuse or write to."""
    (tmp_path / "temp").mkdir()
    return os.environ | {
        "TMPDIR": str(tmp_path / "temp"),
        "SPIDER_DATA_DIR": str(tmp_path / "real"),
        **dict.fromkeys(["DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SPIDER_PUBLIC_URL"], "wrong"),
    }


def greeting(demo):
    text = ""
    for line in demo.stdout:
        text += line
        if "Ctrl-C" in line:
            return text
    pytest.fail(f"The demo ended early:\n{text}")


def column(database, query):
    with closing(sqlite3.connect(database)) as connection:
        return [value for (value,) in connection.execute(query)]


def check_front_page(browser, address, name, password):
    page = browser.new_page(base_url=address, viewport=PHONE)
    assert_short_for_a_visitor(page)
    log_in(page, name, password)
    page.wait_for_url("/")
    assert_short_for_a_member(page)


def check_site(said, database, browser):
    address, name, password = (
        re.search(pattern, said)[1]
        for pattern in (r"running at (\S+)", r"Username: (\S+)", r"Password: (\S+)")
    )
    check_front_page(browser, address, name, password)
    with httpx.Client(base_url=address, timeout=60, follow_redirects=True, trust_env=False) as http:
        day = datetime.now(UTC).date() - timedelta(days=3)
        daily = http.get(f"/api/v1/daily/{day}/").json()["challenges"][0]
        board = http.get(f"/api/v1/challenges/{daily['id']}/leaderboard/").json()
        ladder = http.get("/api/v1/ladder/").json()
        form = http.get("/admin/")
        fields = {"login": name, "password": password}
        desk = http.post(form.url, data=fields | {"csrfmiddlewaretoken": csrf_cookie(http)})
        [league] = http.get("/api/v1/leagues/").json()["results"]
        first = f"/api/v1/leagues/{league['id']}/table/?date={league['started_on']}"
        season = http.get(first).json()
    assert (league["owner"], league["name"] in said) == (name, True)
    assert season["champion"].startswith("sim-")
    assert column(database, "SELECT id FROM leagues_season WHERE champions != '[]'")
    assert daily["seed"]
    assert board["entries"]
    assert desk.status_code == 200
    assert desk.url.path.startswith("/admin/")

    names = column(database, "SELECT username FROM accounts_user")
    assert [other for other in names if not other.startswith("sim-")] == [name]
    accused = column(
        database,
        "SELECT username FROM fairplay_case JOIN accounts_user u ON u.id = player_id"
        " WHERE status = 'open'",
    )
    assert set(accused) >= {f"sim-{kind}" for kind in Cheat}
    fired = column(
        database,
        "SELECT username || ' ' || kind FROM fairplay_signal JOIN results_result e"
        " ON e.id = result_id JOIN accounts_user u ON u.id = e.player_id",
    )
    assert {"sim-best-of-30 form", "sim-engine-follower engine_play"} <= set(fired)
    assert [row["username"] for row in ladder["entries"]] == ["sim-alder"]
    assert column(database, "SELECT outcome FROM fairplay_appeal") == ["pending"]
    assert column(database, "SELECT reason FROM fairplay_report") == ["cheating"] * 2
    assert column(database, "SELECT id FROM standings_standing")
    assert not column(
        database, "SELECT id FROM play_storedmove WHERE at > datetime('now', '+1 second')"
    )


@pytest.mark.slow
def test_the_demo_has_a_past_to_show_and_leaves_nothing_behind(environment, tmp_path, browser):
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*DEMO, "0"], env=environment, **output) as demo:
        try:
            said = greeting(demo)
            [database] = tmp_path.glob("temp/*/spider.sqlite3")
            check_site(said, database, browser)
        finally:
            demo.terminate()
        said += demo.stdout.read()

    assert demo.returncode == 0
    assert "Traceback" not in said
    assert [path.name for path in tmp_path.rglob("*")] == ["temp"]


def test_a_taken_port_is_refused_before_anything_is_made(environment, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        demo = subprocess.run([*DEMO, port], env=environment, capture_output=True, text=True)
    assert demo.returncode == 1
    assert f"Cannot listen on 127.0.0.1 port {port}" in demo.stderr
    assert [path.name for path in tmp_path.rglob("*")] == ["temp"]


def test_it_refuses_to_run_inside_a_configured_site():
    with pytest.raises(CommandError, match="already has a site's settings"):
        call_command("demo", port=0)
