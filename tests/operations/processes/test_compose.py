"""docker-compose.yml and the Dockerfile, as far as they can be tested without building an image."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import is_zipfile

import httpx
import pytest

from scripts.programs import find
from tests.docs.manual import blocks
from tests.harness.processes import ROOT, answers, children, environment, eventually, running
from tests.harness.skipping import need
from tests.services import free_port
from tests.support import PASSWORD

PATH = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
# What a site that was set up under release 0.2.0 has in .env.
RELEASED = {
    "SPIDER_SECRET_KEY": "5ec2e7",
    "POSTGRES_PASSWORD": "9a55",
    "SPIDER_PUBLIC_URL": "https://old.example.org",
    "SPIDER_TRUSTED_PROXIES": "2",
}
# Prints the name of each variable that the settings ask for, by whichever reader.
NAME_SETTINGS = """
from spider_site.settings import environment
import importlib, sys
read = environment.text
environment.text = lambda name, *default: print(name) or read(name, *default)
for name in [name for name in sys.modules if name.startswith("spider_site.settings.")]:
    if sys.modules[name] is not environment:
        importlib.reload(sys.modules[name])
"""


def compose_services(**variables):
    # The empty file keeps out a developer's own .env.
    command = [need(find("docker-compose"), "Docker Compose"), "--env-file", os.devnull]
    result = subprocess.run(
        [*command, "config", "--format", "json"],
        cwd=ROOT,
        env={"PATH": os.environ["PATH"], "HOME": str(Path.home()), **variables},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout.replace("$$", "$"))["services"]


@pytest.fixture(scope="module")
def services():
    return compose_services()


def published(services):
    """Each port that a running service opens on the host, with its address."""
    return {
        (port.get("host_ip", "everywhere"), port["published"])
        for service in services.values()
        for port in service.get("ports", [])
        if service.get("scale", 1)
    }


def mounts(service):
    return {volume["target"]: volume["source"] for volume in service["volumes"]}


def address_settings(service):
    return [service["environment"][f"SPIDER_{name}"] for name in ("PUBLIC_URL", "TRUSTED_PROXIES")]


def test_with_no_settings_the_site_is_on_loopback_and_makes_its_own_key(services):
    assert published(services) == {("127.0.0.1", "8000")}
    assert address_settings(services["web"]) == ["", ""]
    assert services["web"]["environment"]["SPIDER_SECRET_KEY"] == ""


def test_a_domain_brings_caddy_and_the_settings_that_suit_it():
    services = compose_services(SPIDER_DOMAIN="cards.example.org")

    assert published(services) == {
        ("127.0.0.1", "8000"),
        ("everywhere", "80"),
        ("everywhere", "443"),
    }
    assert services["caddy"]["environment"]["SPIDER_DOMAIN"] == "cards.example.org"
    for name in ("web", "worker"):
        assert address_settings(services[name]) == ["https://cards.example.org", "1"]


def test_a_released_site_keeps_its_volumes_its_key_and_its_own_proxy():
    services = compose_services(**RELEASED)

    assert published(services) == {("127.0.0.1", "8000")}
    assert address_settings(services["web"]) == ["https://old.example.org", "2"]
    assert services["web"]["environment"]["SPIDER_SECRET_KEY"] == "5ec2e7"
    assert mounts(services["web"])["/data"] == "data"
    assert mounts(services["postgres"])["/var/lib/postgresql/data"] == "postgres"
    assert services["postgres"]["environment"]["POSTGRES_USER"] == "spider"


def test_the_database_has_no_network_and_shares_its_socket(services):
    assert services["postgres"]["network_mode"] == "none"
    for service in (services["web"], services["worker"]):
        folder = Path(urlsplit(service["environment"]["DATABASE_URL"]).path[1:]).parent
        assert mounts(service)[str(folder)] == mounts(services["postgres"])["/run/postgresql"]


def test_every_setting_reaches_the_containers(tmp_path):
    command = [sys.executable, "-c", NAME_SETTINGS]
    read = set(subprocess.check_output(command, env=environment(tmp_path), text=True).split())
    # The file chooses where the data is, and has no pooler.
    fixed = {"SPIDER_DATA_DIR", "DATABASE_URL", "SPIDER_DIRECT_DATABASE_URL", "REDIS_URL"}
    given = {name: f"my {name}" for name in read - fixed}
    services = compose_services(**RELEASED | given)

    assert {"SPIDER_SITE_NAME", "SPIDER_TIME_ZONE", "SPIDER_BACKUPS"} <= set(given)
    for name in ("web", "worker"):
        assert {key: services[name]["environment"].get(key) for key in given} == given


def test_a_file_of_certificates_is_mounted_where_the_worker_looks(tmp_path):
    file = str(tmp_path / "authority.pem")
    worker = compose_services(**RELEASED, SSL_CERT_FILE=file)["worker"]

    assert mounts(worker)[worker["environment"]["SSL_CERT_FILE"]] == file


def test_without_one_the_worker_looks_at_debians_own(services):
    file = services["worker"]["environment"]["SSL_CERT_FILE"]

    assert file == "/etc/ssl/certs/ca-certificates.crt"
    assert file not in mounts(services["worker"])


def test_the_image_gets_every_package_and_the_servers_own_pg_dump(services):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    copied = re.findall("^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    version = services["postgres"]["image"].removeprefix("postgres:")

    assert {*packages, project["project"]["readme"]} <= set(copied)
    assert f"postgresql-client-{version} " in (ROOT / "Dockerfile").read_text()


# Stands in for the two commands of Compose that a backup may use, on a site's data folder.
DOCKER = """
docker() {
    case $2 in
        exec) while [ "$1" != spider ]; do shift; done; "$@" ;;
        cp) cp -Rp "$SPIDER_DATA_DIR/${3#web:/data/}" "$4" ;;
    esac
}
"""


def test_the_manuals_backup_spares_the_last_one_and_the_checkout(on_sqlite, tmp_path):
    shell = "".join(block.text for block in blocks(ROOT / "docs/operators/install.md", "sh"))
    recipe = re.findall(r".*docker compose (?:cp|exec .*spider backup).*", shell)
    home = tmp_path / "home"
    checkout = home / "spider"
    checkout.mkdir(parents=True)

    def back_up():
        variables = {**on_sqlite.environment, "PATH": PATH, "HOME": str(home)}
        subprocess.run(["bash", "-c", "\n".join([DOCKER, *recipe])], cwd=checkout, env=variables)

    back_up()
    [backup] = home.rglob("*.zip")
    (on_sqlite.folder / "spider.sqlite3").write_text("damaged")
    back_up()

    assert is_zipfile(backup)
    assert list(checkout.iterdir()) == []


def images_health_check():
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    return ["CMD", *json.loads(re.search("^HEALTHCHECK .* CMD (.*)", text, re.MULTILINE)[1])]


def command_of(health_check):
    kind, *words = health_check
    return ["sh", "-c", *words] if kind == "CMD-SHELL" else words


class Containers:
    """Runs a service's own words as a plain process, with only its addresses changed."""

    def __init__(self, services, folder, database_url):
        self.services, self.folder = services, folder
        self.web_port, redis_port = free_port(), free_port()
        self.addresses = {
            services["web"]["environment"]["DATABASE_URL"]: database_url,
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
        local = {variable: self.local(value) for variable, value in variables.items()}
        # A folder of the image. The checkout's own cache also saves compiling again.
        local.pop("NUMBA_CACHE_DIR", None)
        return environment(self.folder / name, PATH=PATH, **local)

    def is_healthy(self, name):
        check = self.services[name].get("healthcheck", {}).get("test") or images_health_check()
        command = map(self.local, command_of(check))
        done = subprocess.run([*command], env=self.environment(name), capture_output=True)
        return done.returncode == 0

    def up(self, name, *more, is_ready=None):
        command = [*map(self.local, self.services[name]["command"]), *more]
        log = self.folder / f"{name}.log"
        is_ready = is_ready or (lambda: self.is_healthy(name))
        return running(command, log, is_ready, env=self.environment(name), cwd=self.folder)


@pytest.mark.slow
def test_the_services_commands_make_a_working_site_from_nothing(services, new_database, tmp_path):
    need(shutil.which("redis-server"), "Redis")
    containers = Containers(services, tmp_path, new_database())
    assert list(filter(containers.is_healthy, ("web", "worker", "redis", "postgres"))) == [
        "postgres"
    ]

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
