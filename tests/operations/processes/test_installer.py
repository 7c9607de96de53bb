import os
import platform
import shutil
import subprocess

from scripts.installer.steps import ROOT


def test_when_pip_finds_no_build_the_installer_says_where_the_site_runs(tmp_path):
    for folder in ("scripts", "requirements"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    no_packages = {"PATH": os.environ["PATH"], "PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1"}

    setup = [tmp_path / "scripts" / "setup", "serve"]
    done = subprocess.run(setup, env=no_packages, capture_output=True, text=True)

    assert done.returncode == 1
    assert "No matching distribution" in done.stderr
    assert "no build for Intel Macs" in done.stderr
    assert f"This Python is for {platform.platform()}" in done.stderr
