"""docker-compose.yml and the Dockerfile, as far as they can be tested without a Docker engine."""

import os
import re
import secrets
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
import yaml

from scripts.installer.tools import compose_command
from tests.operations.processes.sites import ROOT, answers, need, running
from tests.services import free_port
from tests.site.running import children, environment, eventually
from tests.support import PASSWORD

SECRETS = {"SPIDER_SECRET_KEY": secrets.token_hex(32), "POSTGRES_PASSWORD": secrets.token_hex(32)}


def compose_config(variables):
    return subprocess.run(
        # The empty file keeps out a developer's own .env.
        [*need(compose_command(), "Docker Compose"), "--env-file", os.devnull, "config"],
        cwd=ROOT,
        env={"PATH": os.environ["PATH"], "HOME": str(Path.home()), **variables},
        capture_output=True,
        text=True,
    )


@pytest.fixture(scope="module")
def services():
    result = compose_config(SECRETS)
    assert result.returncode == 0, result.stderr
    return yaml.safe_load(result.stdout.replace("$$", "$"))["services"]


@pytest.mark.parametrize("name", SECRETS)
def test_no_secret_has_a_default(name):
    result = compose_config({**SECRETS, name: ""})

    assert result.returncode != 0
    assert name in result.stderr


def test_only_the_web_port_is_published_and_only_on_loopback(services):
    [port] = [port for service in services.values() for port in service.get("ports", [])]

    # Compose 1 prints the short form.
    assert (
        port.startswith("127.0.0.1:") if isinstance(port, str) else port["host_ip"] == "127.0.0.1"
    )


def test_every_setting_reaches_the_containers(services):
    source = "".join(path.read_text() for path in (ROOT / "spider_site/settings").glob("*.py"))
    read = set(re.findall(r'\b_?(?:text|choice|url)\(\s*"([A-Z_]+)"', source))

    assert read - set(services["web"]["environment"]) == {"SPIDER_DATA_DIR", "XDG_DATA_HOME"}


def test_the_image_gets_every_package_and_the_servers_own_pg_dump(services):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    copied = re.findall("^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    version = services["postgres"]["image"].removeprefix("postgres:")

    assert {*packages, project["project"]["readme"]} <= set(copied)
    assert f"postgresql-client-{version} " in (ROOT / "Dockerfile").read_text()


class Containers:
    """Runs a service's own words as a plain process, with only its addresses changed."""

    def __init__(self, services, folder, database_url):
        self.services, self.folder = services, folder
        self.web_port, redis_port = free_port(), free_port()
        self.addresses = {
            f"postgres://spider:{SECRETS['POSTGRES_PASSWORD']}@postgres:5432/spider": database_url,
            "redis://redis:6379": f"redis://127.0.0.1:{redis_port}",
            "0.0.0.0": "127.0.0.1",
            "8000": self.web_port,
            "6379": redis_port,
            "5432": urlsplit(database_url).port,
        }

    def local(self, text):
        pattern = rf"\b({'|'.join(map(re.escape, self.addresses))})\b"
        return re.sub(pattern, lambda found: str(self.addresses[found[0]]), text)

    def environment(self, name):
        variables = self.services[name].get("environment", {})
        path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        local = {variable: self.local(value) for variable, value in variables.items()}
        return environment(self.folder / name, PATH=path, **local)

    def is_healthy(self, name):
        kind, *words = map(self.local, self.services[name]["healthcheck"]["test"])
        command = ["sh", "-c", *words] if kind == "CMD-SHELL" else words
        done = subprocess.run(command, env=self.environment(name), capture_output=True)
        return done.returncode == 0

    def up(self, name, *more, is_ready=None):
        command = [*map(self.local, self.services[name]["command"]), *more]
        log = self.folder / f"{name}.log"
        is_ready = is_ready or (lambda: self.is_healthy(name))
        return running(command, log, is_ready, env=self.environment(name), cwd=self.folder)


def test_the_services_commands_make_a_working_site_from_nothing(services, new_database, tmp_path):
    need(shutil.which("redis-server"), "Redis")
    containers = Containers(services, tmp_path, new_database())
    assert [name for name in services if containers.is_healthy(name)] == ["postgres"]

    with (
        httpx.Client(base_url=f"http://127.0.0.1:{containers.web_port}", trust_env=False) as http,
        containers.up("redis", "--bind", "127.0.0.1"),
        containers.up("web", is_ready=lambda: answers(http, "/livez")) as web,
    ):
        assert not containers.is_healthy("web")  # it has no deals until a worker proves some
        with containers.up("worker") as worker:
            eventually(lambda: answers(http))
            assert containers.is_healthy("web")
        http.timeout = 20
        account = {"username": "ada", "password": PASSWORD}
        token = http.post("/api/v1/auth/signup/", json=account).json()["token"]
        http.headers["Authorization"] = f"Token {token}"
        daily = http.get("/api/v1/daily/").json()["challenges"][0]
        game = http.post(f"/api/v1/challenges/{daily['id']}/play/").json()
        moved = http.post(f"/api/v1/games/{game['id']}/moves/", json={"seq": 0, "action": "deal"})

        assert moved.json()["seq"] == 1
        assert len(children(web.pid)) == 2

    assert (web.returncode, worker.returncode) == (0, 0)
