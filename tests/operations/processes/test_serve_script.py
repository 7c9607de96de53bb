"""`scripts/serve` in a new checkout."""

import re
import shutil
import signal
import subprocess
import sysconfig
import venv
from pathlib import Path

import httpx
import pytest

from tests.harness.processes import ROOT, answers, environment, running
from tests.services import HOST, free_port

NOT_SOURCE = shutil.ignore_patterns(".*", "__pycache__", "node_modules", "tests")


@pytest.fixture
def checkout(tmp_path):
    """Its .venv borrows this one's packages, so pip has only Spider itself to install."""
    checkout = tmp_path / "a checkout"

    def ignore(folder, names):
        return NOT_SOURCE(folder, names) | ({"data"} if Path(folder) == ROOT else set())

    shutil.copytree(ROOT, checkout, ignore=ignore)
    venv.create(checkout / ".venv", symlinks=True)
    [packages] = checkout.glob(".venv/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return checkout


def test_it_installs_once_runs_the_site_and_stops_on_ctrl_c(checkout, tmp_path):
    port, log = free_port(), tmp_path / "log"
    (tmp_path / "link").symlink_to(checkout / "scripts/serve")
    serve = ["./link", "--no-worker", "--port", str(port)]
    elsewhere = {"cwd": tmp_path, "env": environment("", PIP_NO_INDEX="1", PYTHONPATH="")}

    with (
        httpx.Client(base_url=f"http://{HOST}:{port}", trust_env=False, timeout=60) as http,
        running(serve, log, lambda: answers(http, "/livez"), **elsewhere) as process,
    ):
        page = http.get("/accounts/login/").raise_for_status()
        http.get(re.search(r'"(/static/[^"]+\.css)"', page.text)[1]).raise_for_status()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
    again = subprocess.run(["./link", "--help"], capture_output=True, text=True, **elsewhere)

    assert "Installing requirements/base.txt" in log.read_text()
    assert f"Spider is running at http://{HOST}:{port}/" in log.read_text()
    assert (checkout / "data/spider.sqlite3").exists()
    assert (again.stderr, "--no-worker" in again.stdout) == ("", True)
