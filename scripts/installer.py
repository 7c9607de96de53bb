"""Installs what a script needs. It runs before .venv exists, on the standard library alone.

Progress goes to standard error. Standard output names what is still missing, and how to get it.
"""

import fcntl
import os
import platform
import shutil
import signal
import subprocess
import sys
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from scripts.programs import CONDA_FORGE, PROGRAMS, ROOT, VENV, find, succeeds

BASE_LOCK, DEV_LOCK = "requirements/base.txt", "requirements/dev.txt"
PYTHON = VENV / "bin" / "python"
PIP = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps")
APT = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-oDPkg::Lock::Timeout=120")

PIP_FAILED = f"""\
pip could not install the Python packages. Its reason is above.
Spider runs on Linux with glibc 2.28 or newer (x86-64 or ARM64), and on macOS 12 or
newer with Apple silicon. Its solver needs numba, which has no build for Intel Macs,
Alpine or 32-bit systems: use a Debian container or virtual machine there.
This Python is for {platform.platform()}.
If that is supported, run this again to retry."""


def main(arguments: list[str]) -> None:
    if len(arguments) != 1 or arguments[0] not in PROGRAMS:
        sys.exit(f"usage: scripts/setup {'|'.join(PROGRAMS)}")
    [script] = arguments
    with one_at_a_time():
        install_python_packages(BASE_LOCK if script == "serve" else DEV_LOCK)
        missing = install_programs(PROGRAMS[script])
        if "npm" in PROGRAMS[script] and find("npm") and not install_node_packages():
            missing["node_modules"] = "It needs Node 18.17 or newer, and `npm ci` to succeed."
    notes = [f"{name} is missing. {advice}" for name, advice in missing.items()]
    if notes and os.environ.get("CI") == "true":
        sys.exit("\n".join((*notes, "Under CI=true nothing may be skipped.")))
    if notes:
        print(*notes, "Checks that need what is missing are skipped.", sep="\n")


def install_python_packages(lock_file: str) -> None:
    def stamp_for(lock: str) -> bytes:
        return bytes(ROOT) + b"\n" + digest("pyproject.toml", lock)

    stamp = VENV / ".installed"
    installed = stamp.read_bytes() if stamp.exists() else None
    # A moved .venv holds the wrong paths, and pip takes a half-written package for a whole one.
    is_spoilt = installed is not None and not installed.startswith(bytes(ROOT) + b"\n")
    is_usable = not is_spoilt and succeeds(PYTHON, "-c", "import pip")
    # The dev lock holds all of the base one.
    if is_usable and installed in (stamp_for(lock_file), stamp_for(DEV_LOCK)):
        return
    say(f"Installing {lock_file} into {VENV}. This can take a minute...")
    VENV.mkdir(exist_ok=True)
    stamp.write_bytes(b"unfinished")
    if not is_usable:
        for folder in ("bin", "lib"):
            shutil.rmtree(VENV / folder, ignore_errors=True)
        venv.create(VENV, symlinks=True)
    if not (
        (succeeds(PYTHON, "-c", "import pip") or succeeds(PYTHON, "-m", "ensurepip"))
        and run(*PIP, "--no-compile", "--require-hashes", "--requirement", lock_file)
        and run(*PIP, "--no-build-isolation", "--editable", ".")
    ):
        sys.exit(PIP_FAILED)
    stamp.write_bytes(stamp_for(lock_file))


def install_node_packages() -> bool:
    stamp, wanted = ROOT / "node_modules/.installed", digest("package.json", "package-lock.json")
    if stamp.exists() and stamp.read_bytes() == wanted:
        return True
    say("Installing package-lock.json into node_modules...")
    stamp.unlink(missing_ok=True)
    if run("npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"):
        stamp.write_bytes(wanted)
    return stamp.exists()


def install_programs(programs: dict[str, str | None]) -> dict[str, str]:
    """Returns those that could not be had, and how to get each."""
    wanted = {name: package for name, package in programs.items() if not find(name)}
    packages = [package for package in wanted.values() if package]
    if packages and os.geteuid() == 0 and find("apt-get"):
        say(f"Installing from apt: {', '.join(packages)}...")
        run(*APT, "update")
        # One by one, so that a package this system lacks does not cost the others.
        for each in packages:
            run(*APT, "install", "--no-install-recommends", each)
    for name, package in wanted.items():
        if package is CONDA_FORGE and find("micromamba"):
            say(f"Installing {name} from conda-forge into {VENV / name}...")
            shutil.rmtree(VENV / name, ignore_errors=True)
            create = ("micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge")
            run(*create, "--prefix", VENV / name, name)
    return {name: how_to_get(package) for name, package in wanted.items() if not find(name)}


def how_to_get(package: str | None) -> str:
    if package is CONDA_FORGE:
        return "Install a recent release, or install micromamba and run this again."
    return f"On Debian: sudo apt-get install {package}"


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """The system drops this lock when its holders die, so it is never left stale."""
    lock = os.open(ROOT / "scripts", os.O_RDONLY)
    os.set_inheritable(lock, True)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        say("Waiting for another script's set-up to finish...")
        fcntl.flock(lock, fcntl.LOCK_EX)
    try:
        yield
    finally:
        # Not just closed: a daemon started by apt may hold a copy for ever.
        fcntl.flock(lock, fcntl.LOCK_UN)


def run(*command: str | Path) -> bool:
    # Children inherit the lock, so one that outlives a killed installer still keeps others out.
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, close_fds=False)
    return done.returncode == 0


def digest(*names: str) -> bytes:
    return sha256(b"".join((ROOT / name).read_bytes() for name in names)).hexdigest().encode()


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except OSError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
