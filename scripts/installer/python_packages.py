"""Keeps .venv in step with the locks in requirements/."""

import platform
import shutil
import venv

from scripts.installer.steps import PYTHON, ROOT, VENV, SetupError, Stamp, run, say, succeeds

# Each lock holds all of the one before it.
LOCKS = ("base", "dev")

_UNFINISHED = VENV / ".unfinished"
_MADE_IN = VENV / ".made-in"
_PIP_INSTALL = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")


def install(lock: str) -> None:
    stamps = [
        Stamp(VENV / f".installed-{name}", f"requirements/{name}.txt", "pyproject.toml")
        for name in LOCKS
    ]
    wanted = stamps[: LOCKS.index(lock) + 1]
    usable = _is_usable()
    if usable and wanted[-1].is_current():
        return
    # pip would take a half-written package for an installed one.
    start_afresh = not usable or _UNFINISHED.exists()
    VENV.mkdir(exist_ok=True)
    _UNFINISHED.touch()
    for stamp in stamps:
        if start_afresh or not stamp.is_current():
            stamp.remove()
    say(f"Installing requirements/{lock}.txt into {VENV}. This can take a minute...")
    if start_afresh:
        _create()
    _fill(lock)
    _MADE_IN.write_bytes(bytes(ROOT))
    for stamp in wanted:
        stamp.write()
    _UNFINISHED.unlink()


def _is_usable() -> bool:
    """Not after its Python is removed, or the folder is moved: it holds absolute paths."""
    if _MADE_IN.exists() and _MADE_IN.read_bytes() != bytes(ROOT):
        return False
    check = "import sys; sys.exit(sys.version_info < (3, 11) or sys.prefix == sys.base_prefix)"
    return succeeds(PYTHON, "-c", check)


def _create() -> None:
    for name in ("bin", "lib"):
        if (VENV / name).exists():
            shutil.rmtree(VENV / name)
    venv.create(VENV, symlinks=True)


def _fill(lock: str) -> None:
    locked = ("--no-compile", "--require-hashes", "--requirement", f"requirements/{lock}.txt")
    if not (
        (succeeds(PYTHON, "-c", "import pip") or succeeds(PYTHON, "-m", "ensurepip"))
        and run(*_PIP_INSTALL, "--no-deps", *locked)
        and run(*_PIP_INSTALL, "--no-deps", "--no-build-isolation", "--editable", ".")
    ):
        raise SetupError(
            "pip could not install the Python packages. Its reason is above.\n"
            "Spider runs on Linux with glibc 2.28 or newer (x86-64 or ARM64), and on macOS 12 or\n"
            "newer with Apple silicon. Its solver needs numba, which has no build for Intel Macs,\n"
            "Alpine or 32-bit systems: use a Debian container or virtual machine there.\n"
            f"This Python is for {platform.platform()}.\n"
            "If that is supported, run this again to retry."
        )
