"""The files in deploy/, with a real Caddy on loopback."""

import json
import re
import shlex
import shutil
import socket
import sqlite3
import ssl
import sys
from contextlib import closing, contextmanager

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.docs.manual import blocks
from tests.harness.processes import ROOT, SPIDER, answers, eventually, running
from tests.harness.site import Site
from tests.harness.skipping import need
from tests.services import free_port
from tests.support import PASSWORD

pytestmark = pytest.mark.slow

NAME = "spider.test"
# A certificate from a throwaway authority, and no port but the one named.
CADDY_OPTIONS = """{
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
}
"""


def deployed(file, replacements):
    text = (ROOT / "deploy" / file).read_text()
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def command_of(unit, replacements):
    text = deployed(unit, {"/opt/spider/.venv/bin/spider": SPIDER, **replacements})
    return shlex.split(re.search("^ExecStart=(.*)", text, re.MULTILINE)[1])


@pytest.fixture
def _name_resolves(monkeypatch):
    """In this process alone."""
    resolve = socket.getaddrinfo

    def to_loopback(host, *args, **kwargs):
        return resolve("127.0.0.1" if host == NAME else host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", to_loopback)


@contextmanager
def behind_caddy(folder, tmp_path, **settings):
    """The site's public address, and a TLS context that trusts its certificate."""
    caddy = need(shutil.which("caddy"), "Caddy")
    port, host = free_port(), f"{NAME}:{free_port()}"
    public = {"spider.example.org": host}
    lines = deployed("spider.env", {**public, "/var/lib/spider": folder})
    site = Site(folder, **dict(re.findall(r"^(\w+)=(.*)", lines, re.MULTILINE)), **settings)
    serve = [*command_of("spider.service", {"8000": port}), "--no-worker"]
    config = tmp_path / "Caddyfile"
    config.write_text(CADDY_OPTIONS + deployed("Caddyfile", {**public, "8000": port}))
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    authority = tmp_path / "caddy/pki/authorities/local/root.crt"

    with (
        running(serve, tmp_path / "spider.log", lambda: True, env=site.environment),
        running([caddy, "run", "--config", config], tmp_path / "log", authority.exists, env=home),
    ):
        eventually(authority.read_text)
        tls = ssl.create_default_context(cafile=authority)
        with httpx.Client(base_url=f"https://{host}", verify=tls, trust_env=False) as http:
            eventually(lambda: answers(http))
        yield f"https://{host}", tls


@pytest.fixture
def proxied(on_sqlite, tmp_path, _name_resolves):
    with behind_caddy(on_sqlite.folder, tmp_path) as site:
        yield site


def test_a_player_signs_up_and_plays_through_the_proxy(proxied, on_sqlite):
    origin, tls = proxied
    with httpx.Client(base_url=origin, verify=tls, trust_env=False, timeout=20) as http:
        page = http.get("/accounts/signup/")
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
        form = {"username": "eve", "password1": PASSWORD, "password2": PASSWORD}
        http.headers["Origin"] = origin
        assert http.post("/accounts/signup/", data=form).status_code == 403
        signed_up = http.post("/accounts/signup/", data={**form, "csrfmiddlewaretoken": token})

        assert signed_up.status_code == 302
        assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
        assert http.get(re.search(r'href="(/static/[^"]+\.css)"', page.text)[1]).is_success

        cookies = {name.partition("_")[0]: value for name, value in http.cookies.items()}
        http.headers["X-CSRFToken"] = cookies["csrftoken"]
        daily = http.get("/api/v1/daily/").json()["challenges"][0]["id"]
        for forged in ("192.0.2.1", "192.0.2.2, 192.0.2.3"):
            game = http.post(
                f"/api/v1/challenges/{daily}/play/", headers={"X-Forwarded-For": forged}
            ).json()
        path = f"/api/v1/games/{game['id']}/"
        assert http.post(f"{path}moves/", json={"seq": 0, "action": "deal"}).json()["seq"] == 1
        assert {"csrftoken", "sessionid"} <= set(cookies)
        assert all(cookie.secure for cookie in http.cookies.jar)

        board = f"{origin.replace('https', 'wss')}/ws/challenges/{daily}/"
        with connect(board, ssl=tls, origin=origin, proxy=None) as live:
            assert json.loads(live.recv(20))["entries"] == []
            http.post(f"{path}resign/")
            assert json.loads(live.recv(20))["entries"][0]["username"] == "eve"
        with pytest.raises(InvalidStatus, match="403"):
            connect(board, ssl=tls, origin="https://elsewhere.test", proxy=None)

    assert networks_seen(on_sqlite) == 1
    if sys.platform == "linux":  # where all of 127/8 is loopback
        neighbour = httpx.HTTPTransport(verify=tls, local_address="127.0.0.2")
        with httpx.Client(transport=neighbour, headers=http.headers, cookies=http.cookies) as other:
            other.post(f"{origin}/api/v1/challenges/{daily}/play/").raise_for_status()
        assert networks_seen(on_sqlite) == 2


def networks_seen(site):
    """The site keeps a trace of each address that opens a ranked game."""
    with closing(sqlite3.connect(site.folder / "spider.sqlite3")) as database:
        return len(database.execute("SELECT 1 FROM fairplay_trace WHERE kind='network'").fetchall())


@pytest.mark.usefixtures("_name_resolves")
def test_the_club_page_leads_from_no_admin_to_an_invited_member(on_sqlite, tmp_path):
    [block] = blocks(ROOT / "docs/operators/club.md", "text")
    settings = dict(word.split("=") for word in shlex.split(block.text))

    with behind_caddy(on_sqlite.folder, tmp_path, **settings) as (origin, tls):
        options = {"base_url": origin, "verify": tls, "trust_env": False, "timeout": 20}
        with httpx.Client(**options) as admin, httpx.Client(**options) as member:
            link = start_a_league(admin, first_link(tmp_path / "spider.log"))
            uninvited = {"username": "eve", "password": PASSWORD}

            assert member.post("/api/v1/auth/signup/", json=uninvited).status_code == 403
            league = sign_up(member, link, "grace")
            assert "You have joined Elm Street" in league.text
            assert settings["SPIDER_SITE_NAME"] in league.text
            assert httpx.get(league.url, verify=tls, trust_env=False).is_redirect


def first_link(log):
    return eventually(lambda: re.search(r"http\S+/first-admin/\S+/", log.read_text()))[0]


def submit(http, address, **fields):
    """Opens a page and sends its form, as a browser does. Returns the page that it leads to."""
    page = http.get(address, follow_redirects=True).raise_for_status()
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    return http.post(
        page.url,
        data={**fields, "csrfmiddlewaretoken": token},
        headers={"Origin": f"{page.url.scheme}://{page.url.netloc.decode()}"},
        follow_redirects=True,
    ).raise_for_status()


def sign_up(http, link, name):
    return submit(http, link, username=name, password1=PASSWORD, password2=PASSWORD)


def start_a_league(http, admin_link):
    """As the site's first admin. Returns the league's link."""
    leagues = sign_up(http, admin_link, "olive")
    league = submit(http, leagues.url, name="Elm Street", suits=1, season="week")
    return re.search(r'id="invitation"[^>]*>([^<]+)', league.text)[1]
