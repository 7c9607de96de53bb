"""Progress goes to standard error. Standard output names what was skipped, and how to get it."""

import os
import signal
import sys

from scripts.installer import python_packages, tools
from scripts.installer.steps import SetupError, one_at_a_time

NEEDS = {
    "serve": ("base", ()),
    "test": (
        "dev",
        (
            tools.HEADLESS_SHELL,
            tools.CHROMIUM,
            tools.CHROMEDRIVER,
            tools.FIREFOX,
            tools.GECKODRIVER,
            tools.WEBKIT,
            tools.XVFB,
            tools.NODE,
            tools.POSTGRESQL,
            tools.PGBOUNCER,
            tools.REDIS,
            tools.CADDY,
            tools.COMPOSE,
            tools.CURL,
            tools.JQ,
        ),
    ),
    "check-image": ("dev", (tools.BUILDAH, tools.MMDEBSTRAP, tools.IP, tools.COMPOSE)),
    "check-package": ("dev", ()),
    "lint": ("dev", (tools.NODE, tools.SHELLCHECK, tools.ACTIONLINT)),
}


def main(arguments: list[str]) -> None:
    if len(arguments) != 1 or arguments[0] not in NEEDS:
        raise SetupError(f"usage: scripts/setup {'|'.join(NEEDS)}")
    lock, wanted = NEEDS[arguments[0]]
    with one_at_a_time():
        python_packages.install(lock)
        missing = tools.install(wanted)
    if missing and os.environ.get("CI") == "true":
        notes = (f"Missing {tool.name}. {tool.advice}" for tool in missing)
        raise SetupError("\n".join((*notes, "Under CI=true nothing may be skipped.")))
    for tool in missing:
        print(f"Skipped {tool.needed_for}: {tool.name} is missing. {tool.advice}")


try:
    main(sys.argv[1:])
except (SetupError, OSError) as error:
    sys.exit(str(error))
except KeyboardInterrupt:
    sys.exit(128 + signal.SIGINT)
