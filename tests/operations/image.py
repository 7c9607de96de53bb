"""Sites run from the built image. Not part of the suite: `scripts/check-image` runs it.

That script builds the images, and gives these tests a network with only a loopback.
"""

import json
import os
import shutil
import ssl
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import psutil
import pytest
import trustme

from tests.harness.processes import answers, eventually, running
from tests.operations.package import check_german
from tests.operations.processes.test_club import first_link, sign_up, start_a_league
from tests.operations.processes.test_compose import command_of, compose_services
from tests.support import PASSWORD

IMAGE = "localhost/spider"
SERVERS = "localhost/servers"
# For a first start, which compiles the solver.
PATIENCE_SECONDS = 300
# How long Docker waits before it kills.
STOP_SECONDS = 10
PRINT_LINE = """
from games.challenges.models import Challenge
print(Challenge.objects.get(public_id={!r}).secret_line)
"""
PRINT_AUTHORITIES = "import ssl; print(len(ssl.create_default_context().get_ca_certs()))"


def buildah(*arguments):
    return subprocess.check_output(["buildah", *arguments], text=True).strip()


def first_process(pid):
    """The container's command, below Buildah's own helpers."""
    process = psutil.Process(pid)
    while process.cmdline()[0].startswith("buildah"):
        [process] = process.children()
    return process


class Container:
    """What an engine would make of an image and a service in Compose's form.

    Named volumes are folders in `folder`.
    """

    def __init__(self, image, folder, service):
        self.config = json.loads(buildah("inspect", "--type=image", image))["Docker"]["config"]
        self.service = service
        hosts = [f"--add-host={name}:127.0.0.1" for name in ("redis", "web")]
        self.name = buildah("from", "--pull-never", *hosts, image)
        self.root = Path(buildah("mount", self.name))
        self.log = folder / f"{self.name}.log"
        self.options = [
            *(f"--env={name}={value}" for name, value in service.get("environment", {}).items()),
            *(f"--cap-drop={name}" for name in service.get("cap_drop", [])),
            *(self._mount(volume, folder) for volume in service.get("volumes", [])),
            *([f"--user={service['user']}"] if "user" in service else []),
        ]

    def _mount(self, volume, folder):
        source = folder / volume["source"]
        if volume["target"] in (self.config["Volumes"] or {}):
            # Or Buildah may mount a volume of its own there instead.
            buildah("config", f"--volume={volume['target']}-", self.name)
        if not source.exists():
            source.mkdir()
            # As with Docker, a new volume takes the owner and mode of the image's folder.
            like = self.root / volume["target"].lstrip("/")
            if like.exists():
                os.chown(source, like.stat().st_uid, like.stat().st_gid)
                shutil.copymode(like, source)
        return f"--volume={source}:{volume['target']}:{'ro' if volume.get('read_only') else 'rw'}"

    def _command(self, words):
        return ["buildah", "run", *self.options, self.name, "--", *words]

    def do(self, *words, stdin=subprocess.DEVNULL):
        done = subprocess.run(self._command(words), stdin=stdin, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def is_healthy(self):
        check = (
            self.service.get("healthcheck", {}).get("test") or self.config["Healthcheck"]["Test"]
        )
        command = self._command(command_of(check))
        return (
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0
        )

    @contextmanager
    def up(self, is_ready=None):
        command = self._command(self.service.get("command") or self.config["Cmd"])
        with running(command, self.log, lambda: True, stdin=subprocess.DEVNULL) as process:

            def probe():
                assert process.poll() is None, self.log.read_text()
                return (is_ready or self.is_healthy)()

            eventually(probe, PATIENCE_SECONDS)
            yield self
            # Buildah would pass on a kill, where an engine asks the command to stop.
            first_process(process.pid).terminate()
            assert process.wait(STOP_SECONDS) == 0, self.log.read_text()
        assert "Traceback" not in self.log.read_text()


@pytest.fixture(autouse=True)
def _remove_containers():
    yield
    buildah("rm", "--all")  # from the script's own store


def browser(address, **options):
    return httpx.Client(base_url=address, trust_env=False, timeout=30, **options)


def log_in(http, name):
    account = {"username": name, "password": PASSWORD}
    token = http.post("/api/v1/auth/token/", json=account).raise_for_status().json()["token"]
    http.headers["Authorization"] = f"Token {token}"


def found_a_club(web, address, **options):
    """From the first link to a member's win. Returns the id of the daily."""
    with browser(address, **options) as admin, browser(address, **options) as member:
        link = start_a_league(admin, first_link(web.log))
        assert "You have joined Elm Street" in sign_up(member, link, "grace").text
        log_in(member, "grace")
        dailies = member.get("/api/v1/daily/").json()["challenges"]
        [daily] = [each["id"] for each in dailies if each["suits"] == 1]
        line = web.do("spider", "shell", "--no-imports", "--command", PRINT_LINE.format(daily))
        game = member.post(f"/api/v1/challenges/{daily}/play/").json()["id"]
        for seq, action in enumerate(line.split()):
            move = {"seq": seq, "action": action}
            member.post(f"/api/v1/games/{game}/moves/", json=move).raise_for_status()
    return daily


def check_the_win(web, daily, address, **options):
    with browser(address, **options) as http:
        log_in(http, "grace")
        [league] = http.get("/api/v1/leagues/").json()["results"]
        [entry] = http.get(f"/api/v1/challenges/{daily}/leaderboard/").json()["entries"]

    assert (league["name"], league["owner"]) == ("Elm Street", "olive")
    assert (entry["rank"], entry["username"], entry["runs"]) == (1, "grace", 8)
    assert "Differences: 0." in web.do("spider", "verify")


def back_up(web, volume):
    """Returns the file, as the host sees it."""
    said = web.do("spider", "backup")
    [file] = [file for file in (volume / "backups").iterdir() if file.name in said]
    return file


def test_one_container_is_a_whole_site(tmp_path):
    address = "http://localhost:8000"

    def container(volume):
        return Container(IMAGE, tmp_path, {"volumes": [{"source": volume, "target": "/data"}]})

    first = container("data")
    assert set(first.config["Volumes"]) == {"/data"}
    assert first.do("id", "--user") == "10001\n"
    assert not first.is_healthy()
    with first.up(), browser(address) as http:
        check_german(http)
        daily = found_a_club(first, address)
        check_the_win(first, daily, address)
    assert list((tmp_path / "data").rglob("*.nbi")), "the compiled solver is not in the volume"

    with container("data").up() as restarted:
        check_the_win(restarted, daily, address)
        assert "first-admin" not in restarted.log.read_text()
        backup = back_up(restarted, tmp_path / "data")

    restored = container("new")
    with backup.open("rb") as file:
        restored.do("spider", "restore", "-", stdin=file)
    with restored.up():
        check_the_win(restored, daily, address)
    assert (tmp_path / "new/secret-key").read_text() == (tmp_path / "data/secret-key").read_text()


def new_postgres(folder, service):
    """Set up as the official image's entry point does it, as far as Spider can tell."""
    variables = {**service["environment"], "PGDATA": "/var/lib/postgresql/data"}
    service = {**service, "user": "postgres", "command": ["postgres"], "environment": variables}
    server, user = Container(SERVERS, folder, service), variables["POSTGRES_USER"]
    shutil.chown(folder / "postgres", int(server.do("id", "--user")))
    server.do("initdb", f"--username={user}", "--locale=C.UTF-8")
    server.do("sh", "-c", f"echo CREATE DATABASE {user} | postgres --single postgres")
    return server


def test_composes_services_are_a_site_with_tls(tmp_path):
    # For this name Caddy is its own certificate authority.
    services, address = compose_services(SPIDER_DOMAIN="localhost"), "https://localhost"
    services["caddy"]["environment"]["XDG_DATA_HOME"] = "/data"  # as in the official image
    authority = tmp_path / "caddy/caddy/pki/authorities/local/root.crt"
    postgres = new_postgres(tmp_path, services["postgres"])
    redis, caddy = (Container(SERVERS, tmp_path, services[name]) for name in ("redis", "caddy"))
    web, worker = (Container(IMAGE, tmp_path, services[name]) for name in ("web", "worker"))

    @contextmanager
    def site():
        with ExitStack() as stack:
            http = stack.enter_context(browser(address, verify=tls))
            stack.enter_context(web.up(lambda: answers(http, "/livez")))
            stack.enter_context(worker.up())
            eventually(web.is_healthy, PATIENCE_SECONDS)
            yield

    with postgres.up(), redis.up(), caddy.up(authority.exists):
        tls = ssl.create_default_context(cadata=eventually(authority.read_text))
        with site():
            daily = found_a_club(web, address, verify=tls)
            check_the_win(web, daily, address, verify=tls)
            backup = back_up(web, tmp_path / "data")

        postgres.do("psql", "-Uspider", "-c", "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        with backup.open("rb") as file:
            web.do("spider", "restore", "-", "--overwrite", stdin=file)
        with site():
            check_the_win(web, daily, address, verify=tls)


def test_the_worker_trusts_the_named_authority_or_else_debians(tmp_path):
    trustme.CA().cert_pem.write_to_path(tmp_path / "authority.pem")
    named, usual = (
        int(Container(IMAGE, tmp_path, services["worker"]).do("python", "-c", PRINT_AUTHORITIES))
        for services in (
            compose_services(SSL_CERT_FILE=str(tmp_path / "authority.pem")),
            compose_services(),
        )
    )

    assert named == 1
    assert usual > 100
