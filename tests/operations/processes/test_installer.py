"""`scripts/setup` in a new checkout. Its pip is a stand-in, unless a test says otherwise."""

import os
import platform
import shutil
import subprocess
import sys
import venv

import pytest

from scripts.programs import ROOT

# Notes each lock that it is asked to install, and fails on request.
PIP = """
import os, sys
if "--requirement" in sys.argv:
    with open("installed.log", "a") as log:
        print(sys.argv[-1], file=log)
if __name__ == "__main__":
    sys.exit("FAIL" in os.environ)
"""
# With neither apt nor micromamba on PATH, no program can be installed.
ON_PATH = {"python3": sys.executable} | {
    name: shutil.which(name) for name in ("dirname", "readlink")
}


class Checkout:
    def __init__(self, folder):
        self.folder = folder
        for name in ("scripts", "requirements"):
            shutil.copytree(ROOT / name, folder / name)
        shutil.copy(ROOT / "pyproject.toml", folder)
        (folder / "path").mkdir()
        for name, program in ON_PATH.items():
            (folder / "path" / name).symlink_to(program)
        (folder / "pip.py").write_text(PIP)
        venv.create(folder / ".venv", symlinks=True)

    def start(self, script, **variables):
        return subprocess.Popen(
            [self.folder / "scripts/setup", script],
            env={"PATH": str(self.folder / "path"), **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def setup(self, script, **variables):
        """Its exit status and its output."""
        process = self.start(script, **variables)
        output, _ = process.communicate()
        return process.returncode, output

    @property
    def installed(self):
        return (self.folder / "installed.log").read_text().split()


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path / "checkout")


def test_a_lock_is_installed_once_and_again_when_it_changes(checkout):
    for script in ("serve", "serve", "check-package", "serve"):
        checkout.setup(script)
    assert checkout.installed == ["requirements/base.txt", "requirements/dev.txt"]

    (checkout.folder / "requirements/dev.txt").write_text("")
    checkout.setup("check-package")

    assert checkout.installed[2:] == ["requirements/dev.txt"]


def test_scripts_that_start_together_install_once(checkout):
    together = [checkout.start("serve") for _ in range(3)]
    for process in together:
        process.communicate()

    assert [process.returncode for process in together] == [0, 0, 0]
    assert checkout.installed == ["requirements/base.txt"]


def test_an_unfinished_install_is_done_again_from_nothing(checkout):
    checkout.setup("serve", FAIL="yes")
    half_written = checkout.folder / ".venv/lib/half-written"
    half_written.touch()

    status, _ = checkout.setup("serve")

    assert (status, half_written.exists()) == (0, False)
    assert checkout.installed == ["requirements/base.txt"] * 2


@pytest.mark.parametrize(("ci", "expected"), [("", 0), ("true", 1)])
def test_a_missing_program_is_named_and_fails_only_ci(checkout, ci, expected):
    status, output = checkout.setup("lint", CI=ci)

    assert status == expected
    assert "sudo apt-get install shellcheck" in output
    assert "actionlint is missing" in output


@pytest.mark.slow
def test_when_the_real_pip_finds_no_build_it_says_where_the_site_runs(checkout):
    (checkout.folder / "pip.py").unlink()

    status, output = checkout.setup("serve", PIP_CONFIG_FILE=os.devnull, PIP_NO_INDEX="1")

    assert status == 1
    assert "No matching distribution" in output
    assert "no build for Intel Macs" in output
    assert f"This Python is for {platform.platform()}" in output
