"""The programs that the tests and checks need besides Python."""

import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from scripts.installer.steps import PYTHON, ROOT, VENV, Stamp, run, say, succeeds

_COMPOSE = VENV / "compose" / "bin" / "docker-compose"
_ACTIONLINT = VENV / "actionlint" / "bin" / "actionlint"
_GECKODRIVER = VENV / "geckodriver" / "bin" / "geckodriver"


@dataclass(frozen=True)
class Tool:
    name: str
    needed_for: str
    package: str | None  # Debian's, or None for one that only conda-forge has
    is_on_system: Callable[[], object]
    # The last step, for a tool with an installer of its own. Says whether it can now be used.
    finish: Callable[[], object] | None = None

    @property
    def advice(self) -> str:
        if not self.package:
            return "Install it, or install micromamba and run this again."
        return f"On Debian: sudo apt-get install {self.package}"


def install(tools: Sequence[Tool]) -> list[Tool]:
    """Returns the tools that could not be had."""
    packages = [tool.package for tool in tools if tool.package and not tool.is_on_system()]
    if packages and os.geteuid() == 0 and shutil.which("apt-get"):
        _install_from_apt(packages)
    return [tool for tool in tools if not (tool.finish or tool.is_on_system)()]


def _install_from_apt(packages: list[str]) -> None:
    say(f"Installing from apt: {', '.join(packages)}...")
    apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-oDPkg::Lock::Timeout=120")
    run(*apt, "update")
    # One by one, so that a package this system lacks does not cost the others.
    for package in packages:
        run(*apt, "install", "--no-install-recommends", package)


def postgres_programs() -> Path | None:
    """The folder that holds the server's programs, or None. Debian keeps it off PATH."""
    on_path = shutil.which("initdb")
    if on_path:
        return Path(on_path).resolve().parent
    installed = (path.parent for path in Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return max(installed, key=lambda folder: float(folder.parent.name), default=None)


def pgbouncer() -> str | None:
    """Debian keeps it in /usr/sbin, which only root has on PATH."""
    return shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")


def firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


def geckodriver() -> str | None:
    return shutil.which("geckodriver") or shutil.which(_GECKODRIVER)


def headless_chromium() -> str | None:
    """The whole browser will do, but spends a second of CPU on the toolbar of each window."""
    return shutil.which("chromium-headless-shell") or shutil.which("chromium")


def _get_browser() -> bool:
    return bool(headless_chromium()) or run(PYTHON, "-m", "playwright", "install", "chromium")


def _has_node() -> bool:
    is_recent = "process.exit(parseInt(process.versions.node) >= 18 ? 0 : 1)"
    return bool(shutil.which("npm")) and succeeds("node", "-e", is_recent)


def _get_node_packages() -> bool:
    stamp = Stamp(ROOT / "node_modules" / ".installed", "package.json", "package-lock.json")
    if _has_node() and stamp.is_current():
        return True
    stamp.remove()
    if not _has_node():
        return False
    say("Installing package-lock.json into node_modules...")
    if not run("npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"):
        return False
    stamp.write()
    return True


def _get_from_conda_forge(program: Path) -> bool:
    """Into an environment of its own, from the package of the same name."""
    if not succeeds(program, "--version") and shutil.which("micromamba"):
        say(f"Installing {program.name} from conda-forge into {program.parents[1]}...")
        create = ("micromamba", "create", "--yes", "--quiet", "--prefix", program.parents[1])
        run(*create, "--channel", "conda-forge", program.name)
    return succeeds(program, "--version")


def compose_command() -> tuple[str, ...] | None:
    commands = (("docker", "compose"), ("docker-compose",), (str(_COMPOSE),))
    return next(filter(_is_recent_compose, commands), None)


def _is_recent_compose(command: tuple[str, ...]) -> bool:
    """Compose 1 cannot read docker-compose.yml, and its `version` has no --format."""
    return succeeds(*command, "version", "--format", "json")


ACTIONLINT = Tool(
    "actionlint",
    "the check of the hosted workflow",
    None,
    lambda: shutil.which("actionlint"),
    lambda: shutil.which("actionlint") or _get_from_conda_forge(_ACTIONLINT),
)
BUILDAH = Tool("Buildah", "the check of the image", "buildah", lambda: shutil.which("buildah"))
CADDY = Tool("Caddy", "the test through a TLS proxy", "caddy", lambda: shutil.which("caddy"))
COMPOSE = Tool(
    "Docker Compose 2 or newer",
    "the tests of docker-compose.yml",
    None,  # Debian 12 has only Compose 1.
    compose_command,
    lambda: compose_command() or _get_from_conda_forge(_COMPOSE),
)
CHROMIUM = Tool(
    "Chromium", "the tests in Chromium by WebDriver", "chromium", lambda: shutil.which("chromium")
)
CHROMEDRIVER = Tool(
    "ChromeDriver",
    "the tests in Chromium by WebDriver",
    "chromium-driver",
    lambda: shutil.which("chromedriver"),
)
CURL = Tool("curl", "the docs' shell examples", "curl", lambda: shutil.which("curl"))
FIREFOX = Tool("Firefox", "the tests in Firefox", "firefox-esr", firefox)
GECKODRIVER = Tool(
    "geckodriver",
    "the tests in Firefox",
    None,
    geckodriver,
    lambda: geckodriver() or _get_from_conda_forge(_GECKODRIVER),
)
HEADLESS_SHELL = Tool(
    "Chromium's headless shell",
    "the browser tests",
    "chromium-headless-shell",
    lambda: shutil.which("chromium-headless-shell"),
    _get_browser,
)
IP = Tool("ip", "the check of the image", "iproute2", lambda: shutil.which("ip"))
JQ = Tool("jq", "the docs' shell examples", "jq", lambda: shutil.which("jq"))
MMDEBSTRAP = Tool(
    "mmdebstrap", "the check of the image", "mmdebstrap", lambda: shutil.which("mmdebstrap")
)
NODE = Tool(
    "Node 18+ with the packages from `npm ci`",
    "the browser tests, Biome and tsc",
    "npm",
    _has_node,
    _get_node_packages,
)
PGBOUNCER = Tool("PgBouncer", "the tests through a connection pooler", "pgbouncer", pgbouncer)
POSTGRESQL = Tool(
    "PostgreSQL", "the tests on PostgreSQL with Redis", "postgresql", postgres_programs
)
REDIS = Tool(
    "Redis",
    "the tests on PostgreSQL with Redis",
    "redis-server",
    lambda: shutil.which("redis-server"),
)
SHELLCHECK = Tool(
    "ShellCheck", "the check of the scripts", "shellcheck", lambda: shutil.which("shellcheck")
)
WEBKIT = Tool(
    "WebKitGTK's driver",
    "the tests in WebKit",
    "webkit2gtk-driver",
    lambda: shutil.which("WebKitWebDriver"),
)
XVFB = Tool("Xvfb", "the tests in WebKit", "xvfb", lambda: shutil.which("Xvfb"))
