"""Spider as pip installs it. Not part of the suite: `scripts/check-package` runs it."""

import re
import subprocess
import sys
import tomllib
from zipfile import ZipFile

import httpx

from tests.harness.processes import ROOT, answers, running
from tests.services import free_port
from tests.support import PASSWORD, csrf_cookie

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def test_the_wheel(tmp_path):
    build = ["wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, ROOT]
    subprocess.run([*PIP, *build], check=True)
    [wheel] = tmp_path.glob("*.whl")

    with ZipFile(wheel) as archive:
        assert source_files() <= set(archive.namelist())
    check_site(install(wheel, tmp_path), tmp_path)


def test_the_last_commit_by_git(tmp_path):
    check_site(install(f"git+{ROOT.as_uri()}", tmp_path), tmp_path)


def source_files():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    return {
        str(path.relative_to(ROOT))
        for package in packages
        for path in (ROOT / package).rglob("[!.]*")
        if path.is_file() and "__pycache__" not in path.parts
    }


def install(requirement, folder):
    """Only what the package itself asks for, at the locked versions. Returns the `bin` folder."""
    pins = re.findall(r"^(\w.*) \\$", (ROOT / "requirements/base.txt").read_text(), re.MULTILINE)
    (folder / "pins.txt").write_text("\n".join(pins))
    programs = folder / "venv" / "bin"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", programs.parent], check=True)
    pip = [*PIP, "--python", programs / "python", "install", "--no-compile"]
    subprocess.run([*pip, "--constraint", "pins.txt", requirement], cwd=folder, check=True)
    return programs


def check_german(http):
    german = http.get("/", headers={"Accept-Language": "de"}).text
    assert "Spielen" in german
    assert "Pik" in http.get(re.search(r"/static/catalogues/de[^\"]+", german)[0]).text


def check_site(programs, home):
    # Nothing else is on PATH, so neither is Node.
    alone = {"cwd": home, "env": {"PATH": str(programs), "HOME": str(home)}}
    port = free_port()
    serve = ["spider", "serve", "--port", str(port)]
    with (
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=30) as http,
        running(serve, home / "log", lambda: answers(http), **alone),
    ):
        # A par is the length of a line that this installation's solver has just found.
        assert all(daily["par"] for daily in http.get("/api/v1/daily/").json()["challenges"])
        check_german(http)

        admin = ["spider", "createsuperuser", "--no-input", "--username=ada", "--email=a@b.test"]
        variables = {**alone["env"], "DJANGO_SUPERUSER_PASSWORD": PASSWORD}
        subprocess.run(admin, cwd=home, env=variables, check=True)
        http.get("/accounts/login/")
        http.headers["X-CSRFToken"] = csrf_cookie(http)
        http.post("/accounts/login/", data={"login": "ada", "password": PASSWORD})
        http.headers["X-CSRFToken"] = csrf_cookie(http)
        game = http.post("/api/v1/games/", json={"suits": 1}).json()

        for path in ("/", f"/games/{game['id']}/", "/api/v1/docs/", "/admin/", "/admin/play/game/"):
            page = http.get(path).raise_for_status()
            files = re.findall(r'"(/static/[^"#]+)', page.text)
            assert files
            for file in files:
                http.get(file).raise_for_status()

    assert "Traceback" not in (home / "log").read_text()
    assert (home / ".local/share/spider/spider.sqlite3").exists()
